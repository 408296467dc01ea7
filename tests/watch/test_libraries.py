"""Bots on aiogram and python-telegram-bot, correct and faulty."""

import asyncio
import html
import re
from functools import partial

import pytest

from playground.watch.stand_ins.telegram.api import TOKEN
from tests.watch import bots

aiogram = pytest.importorskip("aiogram")
telegram = pytest.importorskip("telegram")

FINDINGS = {
    bots.correct: [],
    bots.drops_its_last_chunk: ["text_lost"],
    bots.sends_twice: ["text_doubled"],
    bots.edits_too_fast: ["rate_limited"],
}


def as_html(text):
    return re.sub(r"\*\*(.+?)\*\*", r"<b>\1</b>", html.escape(text))


def as_markdown_v2(text):
    escaped = telegram.helpers.escape_markdown(text, version=2)
    return re.sub(r"\\\*\\\*(.+?)\\\*\\\*", r"*\1*", escaped)


async def on_aiogram(manner, url):
    from aiogram.client.session.aiohttp import AiohttpSession
    from aiogram.client.telegram import TelegramAPIServer

    async def edit(message, text):
        try:
            await message.edit_text(as_html(text), parse_mode="HTML")
        except aiogram.exceptions.TelegramRetryAfter as error:
            return error.retry_after
        return 0

    async def reply(message):
        async def send(text):
            return await message.answer(as_html(text), parse_mode="HTML")

        await manner(bots.ask(url, message.text), send, edit)

    dispatcher = aiogram.Dispatcher()
    dispatcher.message.register(reply)
    bot = aiogram.Bot(TOKEN, session=AiohttpSession(api=TelegramAPIServer.from_base(url)))
    polling = asyncio.create_task(dispatcher.start_polling(bot, handle_signals=False))
    try:
        await asyncio.shield(polling)
    finally:
        await dispatcher.stop_polling()


async def on_python_telegram_bot(manner, url):
    from telegram.ext import Application, MessageHandler, filters

    async def edit(message, text):
        try:
            await message.edit_text(as_markdown_v2(text), parse_mode="MarkdownV2")
        except telegram.error.RetryAfter:
            return 1
        return 0

    async def reply(update, context):
        def send(text):
            return update.message.reply_markdown_v2(as_markdown_v2(text))

        await manner(bots.ask(url, update.message.text), send, edit)

    application = Application.builder().token(TOKEN).base_url(f"{url}/bot").build()
    application.add_handler(MessageHandler(filters.TEXT, reply))
    async with application:
        await application.start()
        await application.updater.start_polling(drop_pending_updates=True)
        try:
            await asyncio.Future()
        finally:
            await application.updater.stop()
            await application.stop()


@pytest.mark.filterwarnings("ignore:.*retry_after")
def test_each_fault_gets_its_finding_and_a_correct_bot_none():
    cases = [(on, manner) for on in (on_aiogram, on_python_telegram_bot) for manner in FINDINGS]

    async def watch_all():
        return await asyncio.gather(*(bots.watch(partial(*case)) for case in cases))

    for (on, manner), (run,) in zip(cases, asyncio.run(watch_all()), strict=True):
        kinds = [finding.kind for finding in run.lane.findings]
        assert kinds == FINDINGS[manner], (on.__name__, manner.__name__)
        if manner is bots.correct:
            assert [bubble.text for bubble in run.lane.bubbles] == [bots.TEXT]
