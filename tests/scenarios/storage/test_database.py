import shutil
import sqlite3
from contextlib import closing

import pytest

from scenarios.storage.database import FILE_NAME, SCHEMA, CannotOpen, Database, NewerFormat, SaveFailed
from scenarios.storage.preferences import Preferences


@pytest.fixture
def older_file(data_dir):
    with closing(Database(data_dir)) as database:
        Preferences(database).set("kept", "눈")
    return data_dir / FILE_NAME


def next_schema(tmp_path, script):
    schema = shutil.copytree(SCHEMA, tmp_path / "schema")
    (schema / "99-next.sql").write_text(script)
    return schema


def ask(file, sql):
    with closing(sqlite3.connect(file)) as connection:
        return connection.execute(sql).fetchall()


def test_a_failure_undoes_the_whole_transaction(database):
    with pytest.raises(SaveFailed), database.transaction() as sql:
        Preferences(database).set("half", 1)
        sql.execute("INSERT INTO nowhere VALUES (1)")
    assert Preferences(database).get("half") is None


def test_a_migration_keeps_the_data_and_a_backup(older_file, tmp_path):
    schema = next_schema(tmp_path, "ALTER TABLE preferences ADD note TEXT;")
    Database(older_file.parent, schema).close()
    assert ask(older_file, "SELECT name, note FROM preferences") == [("kept", None)]
    [backup] = older_file.parent.glob("*.backup")
    assert ask(backup, "SELECT * FROM preferences") == [("kept", '"\\ub208"')]


def test_a_failed_migration_leaves_nothing_half_done(older_file, tmp_path):
    schema = next_schema(tmp_path, "DROP TABLE preferences;\nDROP TABLE nowhere;\n")
    with pytest.raises(CannotOpen):
        Database(older_file.parent, schema)
    with closing(Database(older_file.parent)) as database:
        assert Preferences(database).get("kept") == "눈"


def test_a_newer_format_is_refused_untouched(older_file):
    ask(older_file, "PRAGMA user_version = 99")
    before = older_file.read_bytes()
    with pytest.raises(NewerFormat):
        Database(older_file.parent)
    assert older_file.read_bytes() == before


def test_a_file_that_is_no_database_is_refused_untouched(older_file):
    older_file.write_text("A shopping list. " * 100)
    with pytest.raises(CannotOpen):
        Database(older_file.parent)
    assert older_file.read_text() == "A shopping list. " * 100


def test_the_folder_may_have_any_name(tmp_path):
    folder = tmp_path / "내 문서" / "50% #1 겨울"
    Database(folder).close()
    assert (folder / FILE_NAME).exists()
