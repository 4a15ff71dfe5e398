"""activity.db: readers' activity and the maps published from it."""
