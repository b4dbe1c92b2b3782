import os
import random
import signal
import subprocess
import sys

import pytest

from pdf_samples import BOLD, FIXED, OWN, UPWARD, at, font_of, pdf, read, stroke
from pgredline.errors import UserError
from pgredline.readers import ReadOptions, processes, read_bytes, read_file
from pgredline.readers.parallel import read_files


def test_every_page_ends_with_a_form_feed_and_blank_ones_are_counted():
    calls = []
    options = ReadOptions(progress=lambda *call: calls.append(call))
    reading = read_bytes(pdf(at(72, 700, "One"), "", at(72, 700, "Three")), "a.pdf", options)
    assert reading.text == "One\n\f\fThree\n\f"
    assert "1 of 3 (page 2)" in reading.warnings[0]
    assert calls == [(1, 3), (2, 3), (3, 3)]


def test_an_encrypted_file_is_refused():
    lock = f"<< /Filter /Standard /V 1 /R 2 /P -4 /O <{'ab' * 32}> /U <{'cd' * 32}> >>"
    data = pdf(at(72, 700, "x"), extra=lock, trailer="/Encrypt 4 0 R /ID [<01> <01>]")
    with pytest.raises(UserError, match="encrypted"):
        read_bytes(data, "a.pdf")


def long_file(pages=30):
    return pdf(
        *(at(72, 700, f"The fee on sheet {n} is ${n}.", font=BOLD) for n in range(1, pages + 1))
    )


def test_chosen_pages_keep_their_numbers():
    reading = read(long_file(5), pages="2, 4-")
    assert [page[:18] for page in reading.text.split("\f")] == [
        "", "The fee on sheet 2", "", "The fee on sheet 4", "The fee on sheet 5", ""
    ]  # fmt: skip
    assert reading.warnings == ["Only page(s) 2, 4-5 of 5 were read and compared (--pages)."]


@pytest.mark.parametrize("pages", ["", "0", "3-2", "1,,2", "two", "9"])
def test_a_bad_range_is_refused(pages):
    with pytest.raises(UserError, match="pages"):
        read(long_file(5), pages=pages)


def test_several_processes_read_what_one_does(monkeypatch):
    readings = []
    for cores in (1, 3):
        monkeypatch.setattr(processes, "core_count", lambda cores=cores: cores)
        readings.append(read(long_file(40)))
    assert readings[0] == readings[1]
    assert readings[0].text.count("The fee") == 40


def test_two_files_are_read_at_once_and_the_first_error_is_given(tmp_path, monkeypatch):
    monkeypatch.setattr(processes, "core_count", lambda: 2)
    paths = [tmp_path / "a.csv", tmp_path / "b.csv"]
    for path in paths:
        path.write_text(f"{path.stem},{'word ' * 100}\n" * 300)
    assert read_files(paths, ReadOptions()) == [read_file(path) for path in paths]
    with pytest.raises(UserError, match=r"a\.csv is too large") as raised:
        read_files(paths, ReadOptions(max_characters=100_000))
    assert raised.value.hint


def crash(tasks):
    os._exit(1)


def test_a_crashed_process_is_an_error(monkeypatch):
    monkeypatch.setattr(processes, "core_count", lambda: 2)
    with pytest.raises(processes.ProcessDied):
        list(processes.in_processes(crash, [1, 2], 1))


SLOW_WORK = """
import signal, subprocess
from pgredline.readers import processes

def work(tasks):
    yield subprocess.run(["sh", "-c", "echo started; exec sleep 50"])

if __name__ == "__main__":
    signal.signal(signal.SIGINT, signal.default_int_handler)  # A background job ignores it.
    processes.core_count = lambda: 2
    try:
        list(processes.in_processes(work, [1, 2], 1))
    except KeyboardInterrupt:
        print("stopped")
"""


def test_ctrl_c_stops_the_processes_and_the_programs_that_they_run(tmp_path):
    (script := tmp_path / "slow.py").write_text(SLOW_WORK)
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, script], start_new_session=True, **pipes) as parent:
        assert [parent.stdout.readline() for _ in range(2)] == ["started\n"] * 2
        os.killpg(parent.pid, signal.SIGINT)
        # The pipes close only when every process that inherited them has ended.
        assert parent.communicate(timeout=30) == ("stopped\n", "")


def random_page(rng):
    def number():
        return rng.choice([0, 72, 200, 700, 688, rng.uniform(-50, 800), rng.randrange(60, 720, 12)])

    words = ["the fee", "1", "2", "$5", "•", "*", "Contents", "a | b", "." * 9, "AB-", "is due."]
    drawn = []
    for _ in range(rng.randrange(80)):
        x, y, kind = number(), number(), rng.random()
        if kind < 0.7:
            turn = rng.choice(["1 0 0 1"] * 8 + [UPWARD, "1 1 -1 1", "0 0 0 0"])
            text = " ".join(rng.choices(words, k=rng.choice([1, 1, 2, 9])))
            size, font = rng.choice([10, 10, 10, 7, 0, 90]), rng.choice([BOLD, FIXED, OWN])
            drawn.append(at(x, y, text, size, turn, font))
        else:
            drawn.append(stroke(x, y + 3, *rng.choice([(x, number()), (number(), y + 3)])))
    return "".join(drawn)


def check_random_file(seed):
    rng = random.Random(seed)
    pages = [random_page(rng) for _ in range(3)]
    data = bytearray(pdf(*pages, **font_of(rng.choice(["אבג", "一二三", "abc"]))))
    for _ in range(rng.choice([0, 0, 30])):
        data[rng.randrange(9, len(data))] = rng.randrange(256)
    try:
        reading = read(bytes(data), ocr="never", markup=rng.choice(["accept", "reject"]))
    except UserError:
        return
    for start, end, *_ in [*reading.structure.blocks, *reading.structure.markup]:
        assert 0 <= start <= end <= len(reading.text)


def test_random_and_damaged_files_are_read_or_refused():
    for seed in range(60):
        check_random_file(seed)


def test_no_layout_loses_or_repeats_a_word():
    for seed in range(60):
        rng, drawn, words = random.Random(seed), [], []
        for y in range(760, 30, -rng.choice([12, 20])):
            for x in rng.sample([40, 130, 220, 310, 400, 490], rng.choice([0, 1, 3, 6])):
                words.append(rng.choice(["w{}x", "W{}.", "${}", "{}"]).format(len(words)))
                drawn.append(at(x, y, words[-1], rng.choice([10, 10, 8])))
        drawn += [stroke(x, 600, x, 300) for x in (35, 125, 305, 580) if rng.random() < 0.7]
        drawn += [stroke(35, y, 580, y) for y in (600, 480, 300) if rng.random() < 0.5]
        found = read(pdf("".join(drawn)), markup="reject").text.replace("|", " ").split()
        assert sorted(found) == sorted(words), seed
