import click

from techtrends.workspace import Workspace


@click.command()
@click.option("--port", type=click.IntRange(0, 65535), default=8000, show_default=True)
def serve(port: int) -> None:
    """Serve the pages and the API on 127.0.0.1, without crawling."""
    from techtrends.web import server

    server.serve(Workspace.open(), port)
