"""FeedVisit RSS, Atom, JSON Feed and OPML, and telling a feed's entries apart."""
