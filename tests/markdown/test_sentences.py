"""Where sentences end, seen as bubbles. A bar marks each end, and is not part of the text."""

import subprocess
import sys

import pytest

from playground import simulate
from tests.replies import bare, bubbles, by_character, timed

TRAILERS = [
    "Done! 🎉✨ 👍🏽| Off to Japan.🇯🇵| Family time. 👨‍👩‍👧| **Nice! ❤️**| Ship it. :tada:| Bye",
    "好的！😊|明天见。 🌙|晚安",
    "Fine. :)| Really. ;-P| Oh no. T_T| Yay! ^_^| Ha. xD| Love it. <3| Eh. ¯\\_(ツ)_/¯| Ok",
    "好耶！o(*￣▽￣*)o|走吧。( ´ ▽ ` )ﾉ|加油！(๑•̀ㅂ•́)و✧|唉。（笑）|气！(╯°□°)╯︵┻━┻|完",
    "It works.| (Try it.)| The end.| [Docs](a.b) help.| Open it.| TOML is next.",
    "好。|（见附录）很长。|【重点】在此。",
    "One.[^a]| Two. [3-5]| Three.[[4]](https://a.b/c)| Four.¹²| Five.<sup>2</sup>| Six",
    "It fell.[a]| Then rose. [Lee 2020]| [Python 3](a.b) shows it. [1, p. 5]| Yes. (^_^)v| Ok",
    "Said so. ([Site](https://a.b))| Lee et al. [4] agree.",
    "是这样。【2】|也对。[1][3]|没错。【4-5】|完",
]
STOPS = [
    "来啦～|等你哦～～|好的~|明天见〜|完",
    "周一～周五，9点～18点，三～五天，10～20元。|完",
    "找不到……|我……我再看看……|苹果、梨……等水果。",
    "１．値は３．１４だ．|Ａ．Ｂ．氏が来た．|終",
    "کیا حال ہے؟| ٹھیک ہوں۔|شکریہ",
    "यह ठीक है।| वह भी॥| बस",
    "读《谁？》和〈走！〉吧。|他说「好。」|彼は「はい。」と言った。",
]
ABBREVIATIONS = [
    "Nimm ggf. Salz, u. a. Meersalz, vgl. Abb. 3, inkl. MwSt. und evtl. Porto.| Peter zahlt.",
    "Im 19. Jahrhundert kam er zum 3. Mal.| Montag, 4. März ist frei.| Es sind 20.| Gut.",
    "Hr. Maier zahlt i. d. R. 5 Mio. Euro usw.| Danach geht Ludwig XIV. weg.| Anna bleibt.",
    "Sie sagte: „Nein.“| Er wohnt in der Hauptstr. 5 seit 300 v. Chr. dort.",
    "Vive en la Av. Sol, pág. 5, con el Ing. Paz en EE. UU. hoy.| Hay pan, etc.| ¿Vienes?",
    "Nació en el 300 a. C. en Roma.| In 44 B.C. Caesar died.",
    "Vamos al mar.| Pedro dijo que no.| María ríe.",
    "Это 5 тыс. руб.| Дом в с. Долгое, д. 5, т. е. Рядом.| Ручки и т. д.| Книги тоже.",
    "Проф. А. И. Семенов жил в г. Твери в 1990 г.| Потом уехал, см. гл. 3.| Вот и я.| Маша тут.",
    "Solve for x.| Use the app.| Long ago.| Ask a rep.| Agents work at Yahoo! in town.",
    "It was . . . I forget.| Heat to 90°C.| Stir.",
    "a. First item\n|b. Second item\n|IV. Fourth\n|1. One thing 2. Another",
]


@pytest.mark.parametrize("marked", [*TRAILERS, *STOPS, *ABBREVIATIONS])
def test_sentences_end_at_the_bars(marked):
    text, settings = marked.replace("|", ""), bare(1, 200, "sentence")
    expected = [sentence.strip() for sentence in marked.split("|")]
    assert bubbles(text, settings) == expected
    assert [b.text for b in simulate(by_character(text), settings).block.bubbles] == expected


@pytest.mark.parametrize("tail", ["time! 🎉", "time. [12]", "time! (^ ω ^)"])
def test_a_full_block_does_not_part_a_stop_from_its_trailer(tail):
    for size in range(len("It rose this time!"), len(f"It rose this {tail}")):
        assert bubbles(f"It rose this {tail}", bare(1, size)) == ["It rose this", tail]


def test_an_ordinary_sentence_waits_only_for_the_start_of_the_next_word():
    recording = timed((100, "It rose."), (200, " We"), (900, "ll done."))
    assert simulate(recording, bare(1, 80, "sentence")).block.bubbles[0].t == 200


def test_the_lists_of_abbreviations_are_not_loaded_at_the_start():
    code = "import sys, playground.simulation; sys.exit('yasbd' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


@pytest.mark.parametrize(
    "parts",
    [
        ["잘 했어요! ㅎㅎ", " 내일 또 만나요."],
        ["Nice one! <:pog:1234567>", " See you."],
        ["太好了！[捂脸]", "明天再聊吧。[微笑][玫瑰]", "记得带伞。", "[官网](https://a.b)有图。"],
        ["Ask Lee or J. R. R. Tolkien.", " Take plan B.", " Then stop."],
    ],
)
def test_chat_apps_own_emoji_and_a_row_of_initials_stay_in_their_sentence(parts):
    assert bubbles("".join(parts), bare(1, 80, "sentence")) == [each.strip() for each in parts]
