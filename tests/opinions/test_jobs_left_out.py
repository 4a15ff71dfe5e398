from techtrends.library import TechTrends
from tests.hiring.threads import job, say, thread
from tests.support import post, publish


def test_a_job_is_no_praise(workspace):
    say(
        workspace,
        job("Acme | Engineer | Remote\n\nWe love Kubernetes.", "2024-03"),
        job("Kubernetes is too complex.", "2024-03", parent=7),
    )
    publish(workspace, thread("2024-03"), post("Running containers", id=7))
    reply = TechTrends(workspace).opinions("kubernetes")
    assert (reply.total, len(reply.praise), len(reply.complaints)) == (1, 0, 1)
