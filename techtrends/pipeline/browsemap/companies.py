"""Publishing each company's similar companies, and the model that ranks them."""

from collections.abc import Callable

import numpy as np
from scipy.sparse import csr_array

from techtrends.analysis.browsemap import lookup, propensity
from techtrends.analysis.browsemap.companies import Companies
from techtrends.analysis.browsemap.cooccurrence import Counter
from techtrends.analysis.browsemap.keys import COMPANY
from techtrends.analysis.browsemap.log import Array, Log, run_begins
from techtrends.analysis.browsemap.propensity import Candidates
from techtrends.analysis.browsemap.votes import Voters
from techtrends.pipeline.browsemap.refresh import StoredActivity
from techtrends.pipeline.run import Run
from techtrends.settings.browsemaps import COMPANY_MAPS, Browsemap
from techtrends.store.browsemap import items
from techtrends.store.browsemap import maps as activity_maps
from techtrends.store.browsemap.activity import Extent
from techtrends.store.browsemap.maps import SIMILAR_COMPANIES, Build

_POSTS_PER_COMPANY = 1000
# Different people with two or more follows, among the half that the model is trained on.
_FEWEST_LEARNERS = 30
_MOST_LEARNERS = 3000
_LONGEST_HISTORY = 20


def refresh_companies(run: Run, extent: Extent) -> None:
    with run.db.read() as connection:
        industries = items.industries(connection)
        companies = Companies(industries, items.company_posts(connection, _POSTS_PER_COMPANY))
    db = run.workspace.activity_db
    maps = [run.settings.browsemaps[name] for name in COMPANY_MAPS]
    with db.read() as connection:
        builds = activity_maps.builds(connection)
        # The rows that each map was published from, so that a held map is held here too.
        last_rows = [builds[name].last_row if name in builds else 0 for name in COMPANY_MAPS]
        stored = [StoredActivity(run, connection, COMPANY, run.now, row) for row in last_rows]
        logs = [rows.filtered(browsemap) for rows, browsemap in zip(stored, maps, strict=True)]
        keys = stored[0].keys

    def candidates(counted: Callable[[Log], Log]) -> dict[str, Candidates]:
        ties = (_ties(companies, counted(log), m, keys) for log, m in zip(logs, maps, strict=True))
        return companies.candidates(*ties)

    weights = None
    if histories := _histories(logs[0].where(_is_learner(logs[0])), keys):
        weights = propensity.fit(candidates(lambda log: log.where(~_is_learner(log))), histories)
    lists = candidates(lambda log: log)
    parts = {lookup.MAIN: lists, lookup.POPULAR: {lookup.EVERYONE: companies.most_prominent()}}
    listed = {
        part: ((key, list(found.keys), found.features.tobytes()) for key, found in table.items())
        for part, table in parts.items()
    }
    with db.write() as connection:
        build = Build(run.now, "", *extent, lists=len(lists))
        activity_maps.publish(connection, SIMILAR_COMPANIES, build, listed)
        activity_maps.FOLLOW_MODEL.put(connection, weights)


def _ties(companies: Companies, log: Log, browsemap: Browsemap, keys: dict[int, str]) -> csr_array:
    counter = Counter(log, browsemap.count)
    return companies.ties(counter.rank(counter.count()), keys)


def _is_learner(log: Log) -> Array:
    """Half of the visitors are examples; the other half make the maps that describe them."""
    return log.visitor % 2 == 1


def _histories(follows: Log, keys: dict[int, str]) -> list[list[str]]:
    """What each visitor followed, in order; none at all unless enough people did."""
    again = follows.visitor[~run_begins(follows.visitor)]
    follows = follows.where(np.isin(follows.visitor, again))
    voters = Voters(follows)
    if voters.people(np.arange(len(follows))) < _FEWEST_LEARNERS:
        return []
    follows = follows.where(voters.one_per_client())
    paths = np.split(follows.item, np.flatnonzero(run_begins(follows.visitor))[1:])
    return [[keys[item] for item in path[-_LONGEST_HISTORY:]] for path in paths[-_MOST_LEARNERS:]]
