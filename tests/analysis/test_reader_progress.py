from playground import simulate
from tests.replies import bare, timed

RECORDING = timed((500, "Ten chars.\n\nA"), (4000, "nd 汉字汉字.\n\nE"), (4100, "nd."))


def lane(**more):
    return simulate(RECORDING, bare(1, reader__chars_per_s=10, **more)).block


def test_the_stretches_with_nothing_to_read_add_up_to_the_wait():
    assert lane().reading.idle.tolist() == [[0, 500], [1700, 4000]]
    assert lane().metrics.reader_wait_ms == 2800


def test_the_cursor_moves_at_the_speed_of_each_script_and_rests_at_an_end():
    reading = lane(reader__cjk_chars_per_s=2).reading
    transcript = simulate(RECORDING).transcript
    places = [
        reading.offset_at(transcript, ms) for ms in (499, 500, 1000, 3999, 4400, 5400, 99_000)
    ]
    assert places == [None, 0, 5, 9, 16, 18, 26]


def test_chinese_is_read_more_slowly_so_its_reader_waits_less():
    recording = timed((0, "汉字" * 8 + "。\n\n再"), (9000, "见。\n\n好"), (9000, "。"))
    waits = [
        simulate(recording, bare(1, **more)).block.metrics.reader_wait_ms
        for more in ({}, {"reader__cjk_chars_per_s": 24})
    ]
    assert waits == [9000 - 2000 - 125, round(9000 - 19 * 1000 / 24)]
