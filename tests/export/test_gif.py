import io

import numpy as np
from PIL import Image, ImageSequence

from playground.export.gif import Gif


def decoded(data):
    """Each frame as rows of 0xRRGGBB, with its duration."""
    with Image.open(io.BytesIO(data)) as image:
        assert image.info["loop"] == 0
        return [
            (np.array(each.convert("RGB"), np.uint32) @ [65536, 256, 1], each.info["duration"])
            for each in ImageSequence.Iterator(image)
        ]


def test_frames_come_back_exactly_and_a_repeated_one_is_held():
    colors = np.array([0xFFFFFF, 0xFEFEFE, 0, 0x2E6CEC], np.uint32)
    first = np.random.default_rng(1).choice(colors, (30, 40))
    second = first.copy()
    second[5, 7], second[20:25, 30:] = 0x2E6CEC, 0
    gif = Gif([first])
    for frame in (first, second, second, first):
        gif.add(frame, 100)
    gif.hold(500)
    frames, durations = zip(*decoded(gif.finish()), strict=True)
    assert np.array_equal(frames, [first, second, first]) and durations == (100, 200, 600)


def test_a_colour_that_no_sample_had_takes_the_nearest():
    gif = Gif([np.array([[0, 0xFF0000]], np.uint32)])
    gif.add(np.array([[0xF00505, 0x101010]], np.uint32), 100)
    assert decoded(gif.finish())[0][0].tolist() == [[0xFF0000, 0]]
