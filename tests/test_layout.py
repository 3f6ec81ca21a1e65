from collections import Counter
from pathlib import Path

import tablesift

MOST_MODULES = 16


def test_no_folder_holds_more_modules_than_a_newcomer_can_survey():
    modules = [path for path in Path(tablesift.__file__).parent.rglob("*.py") if not path.name.startswith("__")]
    counts = Counter(path.parent for path in modules)
    assert {folder.name: count for folder, count in counts.items() if count > MOST_MODULES} == {}
