"""What the watcher is waiting for, and the likely cause."""

from playground.core.phrase import Phrase
from playground.watch.proxy import Proxy
from playground.watch.stand_in_model import StandInModel
from playground.watch.stand_ins import StandIn


def waiting_for(chat: StandIn, model: StandInModel, proxy: Proxy) -> Phrase:
    if model.turn and model.turn.asked_ms is not None:
        return Phrase("The bot is answering.")
    if model.unknown and not (chat.is_listening and model.is_called):
        return Phrase(
            "The bot asked for {path}, which is not served here. The model speaks Chat "
            "Completions at /v1, and Telegram is at /bot<token>.",
            path=model.unknown,
        )
    status = _in_the_chat(chat, model, proxy)
    if chat.unknown:
        status = Phrase(
            "{status} It called {method}, which is not served here.",
            status=status,
            method=chat.unknown[-1],
        )
    if proxy.blocked:
        hosts = ", ".join(proxy.blocked[-3:])
        status = Phrase("{status} It was not let through to {hosts}.", status=status, hosts=hosts)
    return status


def _in_the_chat(chat: StandIn, model: StandInModel, proxy: Proxy) -> Phrase:
    if chat.is_listening and model.is_called:
        return Phrase("The bot has our message. Waiting for it to ask the model.")
    if chat.is_listening:
        return Phrase(
            "The bot has our message, but has not asked this model yet. Some take half a "
            "minute. If it never does, check its model address, and that it lets this user in."
        )
    if chat.is_called:
        return Phrase(
            "The bot has reached {service}, and does not listen for messages yet. {how}",
            service=chat.name.title(),
            how=chat.how_to_listen,
        )
    if not proxy.answered.isdisjoint(chat.hosts):
        return Phrase(
            "The bot uses the proxy, but does not seem to trust its certificate. "
            "Have it read SSL_CERT_FILE, or give it the chat service's address."
        )
    if model.is_called:
        return Phrase("The bot has reached the model, but no chat service. Check that address.")
    return Phrase("Waiting for a bot. It must use the proxy, or the addresses of model and chat.")
