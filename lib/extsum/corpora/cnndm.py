"""CNN/DailyMail, as the hub's Parquet files or as `.story` files with their URL lists."""

import hashlib
from pathlib import Path

from extsum.corpora.files import Records, parquet_rows, split_files, visible_files
from extsum.corpora.settings import Split
from extsum.errors import ExtsumError
from extsum.readers.record import Record

_URL_LISTS: dict[Split, str] = {"train": "all_train.txt", "validation": "all_val.txt", "test": "all_test.txt"}


def read(path: Path) -> Records:
    if stories := {file.stem: file for file in visible_files(path, "*.story")}:
        yield from _read_stories(path, stories)
        return
    for split, file in split_files(path, (".parquet",)):
        for row in parquet_rows(file, ["id", "article", "highlights"]):
            yield split, Record(row["id"], [("", row["article"])], summary=row["highlights"].split("\n"))


def _read_stories(path: Path, stories: dict[str, Path]) -> Records:
    for split, name in _URL_LISTS.items():
        if not (lists := visible_files(path, name)):
            raise ExtsumError(
                f"{path} has .story files but no {name}, which gives their split: "
                "copy the url_lists folder of github.com/abisee/cnn-dailymail into it"
            )
        for url in lists[0].read_text(encoding="utf-8-sig").split():
            story_id = hashlib.sha1(url.encode()).hexdigest()
            if story_id not in stories:
                raise ExtsumError(f"{lists[0]} lists {url}, but {path} has no {story_id}.story")
            article, *highlights = stories[story_id].read_text(encoding="utf-8-sig").split("@highlight")
            yield split, Record(story_id, [("", article)], summary=highlights)
