import pytest

from techtrends.index.publisher import Publisher
from techtrends.web.app import create_app
from tests.support import post, publish

SUBJECTS = ("Glacier sounds", "Sourdough chemistry", "Compiler tricks", "Violin varnish")


def notes(votes):
    return [
        post(title, id=n + 1, votes=count, comments=count)
        for n, (title, count) in enumerate(zip(SUBJECTS, votes, strict=True))
    ]


@pytest.mark.parametrize("path", ["/documents?sort=popularity&limit=2", "/stories?limit=2"])
@pytest.mark.parametrize("votes", [(40, 50, 20, 10), (40, 30, 20, 90)])
def test_without_its_snapshot_paging_is_exact_or_refused(workspace, client, path, votes):
    publish(workspace, *notes((40, 30, 20, 10)))
    following = client.get(path).json["next"]
    assert following.startswith("http://localhost/")
    publish(workspace, *notes(votes), post("Newcomer", votes=500, comments=500))

    def titles(reply):
        return tuple(result["title"] for result in reply.json["results"])

    assert titles(client.get(following)) == SUBJECTS[2:]
    Publisher(workspace.snapshots).prune(keep=1)
    reply = create_app(workspace).test_client().get(following)
    if votes[3] > votes[0]:
        assert reply.status_code == 410 and "Start again" in reply.json["message"]
    else:
        assert titles(reply) == SUBJECTS[2:]
