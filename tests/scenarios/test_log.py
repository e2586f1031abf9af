import logging

from scenarios import log
from scenarios.cli import terminal
from tests.samples import DATA
from tests.scenarios.command import everwinter


def test_the_three_packages_log_once_each_and_nothing_else_does(data_dir, monkeypatch):
    log.start()
    log.start()
    assert not data_dir.exists()
    with monkeypatch.context() as patch:
        patch.setattr(logging.root, "handlers", [logging.NullHandler()])  # pytest cannot report such text
        for name in ("pages.plan", "scenarios.forecasts.compiling", "rules.forecast", "elsewhere"):
            logging.getLogger(name).warning("눈 \udc80")
    lines = log.log_file().read_text("utf-8").splitlines()
    assert [line.split()[3] for line in lines] == [
        "pages.plan:",
        "scenarios.forecasts.compiling:",
        "rules.forecast:",
    ]


def test_the_log_does_not_grow_without_end(data_dir, monkeypatch):
    monkeypatch.setattr(log, "MAX_BYTES", 1000)
    log.start()
    for number in range(100):
        logging.getLogger("pages").error("failure %d", number)
    assert [path.stat().st_size <= 1000 for path in data_dir.iterdir()] == [True] * (1 + log.OLDER_FILES)
    assert "failure 99" in log.log_file().read_text("utf-8")


def test_a_log_that_cannot_be_written_is_silent(data_dir, capsys):
    data_dir.touch()
    log.start()
    logging.getLogger("pages").error("failure")
    assert capsys.readouterr().err == ""


def test_the_command_logs_the_traceback_that_it_does_not_print(monkeypatch):
    monkeypatch.setattr(terminal, "write_scenario", lambda _: 1 / 0)
    assert "Traceback" not in everwinter("export", DATA / "duel.json", "--as", "json")[2]
    assert "Traceback" in log.log_file().read_text("utf-8")
