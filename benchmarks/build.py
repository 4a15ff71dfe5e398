"""Import, first build, update and nightly build of the real posts, beside the original recipe.

python -m benchmarks.build DATA_FOLDER NEW_FOLDER

NEW_FOLDER is left built, for the benchmarks that need that. Embeddings are off.
"""

import sys
from datetime import datetime, timedelta
from pathlib import Path

from benchmarks.common import command, environment, read_lines, techtrends, write_lines
from benchmarks.measuring import measure

NEW_POSTS = 200


def fresh_posts(files: list[Path]) -> list[dict[str, object]]:
    """Old titles as the posts of the hours after the newest one."""
    newest = max(post["time"] for file in files for post in read_lines(file))
    old = list(read_lines(files[0]))[-NEW_POSTS:]
    return [
        post
        | {
            "id": f"fresh{number}",
            "url": f"https://fresh.example/{number}",
            "time": (datetime.fromisoformat(newest) + timedelta(minutes=number)).isoformat(),
        }
        for number, post in enumerate(old)
    ]


def main(data: Path, folder: Path) -> None:
    folder.mkdir(parents=True)
    files = sorted((data / "posts").glob("*.jsonl.gz"))
    settings = environment(folder, embeddings__budget_seconds="0")
    recipe = measure([sys.executable, "-m", "benchmarks.recipe", *map(str, files)])
    print(f"original recipe: {recipe}", flush=True)
    print(f"import: {measure(command('import', *files), settings)}", flush=True)

    def report(name: str, action: str) -> None:
        cost = measure(command(action), settings)
        print(f"{name}: {cost}; {cost.seconds / recipe.seconds:.2f} of the recipe", flush=True)
        for stage, seconds in cost.stages.items():
            print(f"  {stage}: {seconds} s, {seconds / recipe.seconds:.2f}", flush=True)

    report("first build", "build")
    write_lines(folder / "fresh.jsonl", fresh_posts(files))
    techtrends(folder, "import", folder / "fresh.jsonl")
    report(f"update with {NEW_POSTS} new posts", "update")
    report("nightly build", "build")


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
