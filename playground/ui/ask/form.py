"""The fields of one profile, and of the built-in demo."""

import json
import os
from collections.abc import Callable, Sequence

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QLineEdit,
    QSpinBox,
)

from playground.app.asking import demo_profile
from playground.core.errors import InputError
from playground.core.phrase import Phrase
from playground.formats.bundled import named_samples
from playground.models import APP_APIS, Profile, Tool, parse_extra
from playground.secrets import keep_secret
from playground.ui.ask.fields import FieldForm, text_box
from playground.ui.ask.tools import ToolsDialog
from playground.ui.language import current_language
from playground.ui.translate import tr, translate
from playground.ui.widgets import Choice, button, label

_NAMES_WIDTH = 380
_APIS = {
    "openai-completions": Phrase("OpenAI Chat Completions, or compatible"),
    "openai-responses": Phrase("OpenAI Responses"),
    "anthropic-messages": Phrase("Anthropic Messages"),
    "gemini": Phrase("Gemini"),
    "ollama": Phrase("Ollama"),
    "jeecgboot": Phrase("JeecgBoot typed events"),
    "dify": Phrase("Dify chat, agent or chatflow"),
    "coze": Phrase("Coze bot"),
}
_APP_HINTS = {
    "jeecgboot": Phrase("The app's id; empty for the default"),
    "dify": Phrase("Not needed: the key names the app"),
    "coze": Phrase("The bot's id"),
}
_THINKING_FIELDS = {
    "openai-completions": '{"temperature": 0.7, "enable_thinking": true}',
    "openai-responses": '{"reasoning": {"summary": "auto"}}',
    "anthropic-messages": '{"thinking": {"type": "adaptive", "display": "summarized"}}',
    "gemini": '{"generationConfig": {"thinkingConfig": {"includeThoughts": true}}}',
    "ollama": '{"think": true}',
    "jeecgboot": '{"enableThink": true}',
    "dify": '{"inputs": {"city": "Paris"}}',
    "coze": '{"custom_variables": {"city": "Paris"}}',
}


class DemoForm(FieldForm):
    def __init__(self) -> None:
        super().__init__()
        named = named_samples(current_language())
        self._names = list(named)
        self.prompts = [sample.prompt or sample.title for sample in named.values()]
        self.sample = Choice({name: translate(sample.title) for name, sample in named.items()})
        self.add_row(tr("Sample"), tr("The reply that the demo sends."), self.sample)
        self.by_hand = QCheckBox(tr("Let me answer its tool calls"))
        self.by_hand.setFixedHeight(28)
        tip = tr("Otherwise each tool gives the sample's result, and takes as long as it did.")
        self._tools_row = self.add_row(tr("Tools"), tip, self.by_hand)
        self.sample.currentIndexChanged.connect(self._follow_sample)
        self._follow_sample()
        note = tr(
            "This is a replay, not a model: whatever you ask, it streams this sample over a "
            "local connection. To ask a real model, choose New."
        )
        self.rows.addRow("", label(note, "muted", wrap=True))

    def _follow_sample(self) -> None:
        self.rows.setRowVisible(self._tools_row, bool(self.profile().tools))

    def profile(self) -> Profile:
        sample = self._names[self.sample.currentIndex()]
        return demo_profile(sample, by_hand=self.by_hand.isChecked())


class ProfileForm(FieldForm):
    models_wanted = Signal()

    def __init__(self, profile: Profile, *, saved: bool) -> None:
        super().__init__()
        self.saved_as = profile.name if saved else ""
        self.name, self.url = QLineEdit(profile.name), QLineEdit(profile.url)
        self.url.setPlaceholderText("http://localhost:8080/v1")
        self.api = Choice({api: translate(title) for api, title in _APIS.items()})
        self.api.set_value(profile.api if profile.api in _APIS else next(iter(_APIS)))
        self.model = QComboBox(editable=True, insertPolicy=QComboBox.InsertPolicy.NoInsert)
        self.model.setSizeAdjustPolicy(
            QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon
        )
        self.model.setEditText(profile.model)
        if completer := self.model.completer():
            # Completing in place would turn a typed "gpt-4" into "gpt-4-turbo".
            completer.setCompletionMode(completer.CompletionMode.PopupCompletion)
            completer.setFilterMode(Qt.MatchFlag.MatchContains)
        self.list = button(tr("List models"), self.models_wanted.emit)
        self.list.setAutoDefault(False)
        self.key = QLineEdit(echoMode=QLineEdit.EchoMode.Password)
        self.remember = QCheckBox(tr("Keep in the system keyring"))
        self.key_env = QLineEdit(profile.key_env, placeholderText=tr("None"))
        self.system = text_box(profile.system, 2)
        self.extra = QLineEdit(
            json.dumps(profile.extra, ensure_ascii=False) if profile.extra else ""
        )
        self.tool_names = label(role="muted")
        self.tool_names.setMinimumWidth(1)
        self.edit_tools = button(tr("Edit tools…"), self._open_tools)
        self.edit_tools.setAutoDefault(False)
        self._keep_tools(profile.tools)
        self.timeout = QSpinBox(minimum=1, maximum=86_400, value=round(profile.timeout_s))
        self.version = QLineEdit(profile.anthropic_version)
        self.version.setFixedWidth(110)
        self._version_title = label(tr("API version"))
        self._lay_out()
        self.api.currentIndexChanged.connect(self._follow_api)
        self.url.editingFinished.connect(self.describe_key)
        self.key_env.editingFinished.connect(self.describe_key)
        self._follow_api()
        self.describe_key()

    def _lay_out(self) -> None:
        add = self.add_row
        add(tr("Name"), tr("What this profile is called in the list."), self.name)
        add(tr("API"), tr("What the server speaks."), self.api)
        add(tr("URL"), tr("A base URL and the full chat URL both work."), self.url)
        tip = tr("Pick from the server's list, or type a name. For Azure, type the deployment.")
        add(tr("Model"), tip, self.model, self.list)
        tip = tr("Never written to a file, and sent to this server only.")
        add(tr("Key"), tip, self.key, self.remember)
        tip = tr("The environment variable that holds the key, if none is typed.")
        add(tr("Key variable"), tip, self.key_env)
        self._system_row = add(
            tr("System prompt"), tr("Sent before each conversation."), self.system
        )
        tip = tr("What the model may call. You answer a call by hand, or with a canned result.")
        self._tools_row = add(tr("Tools"), tip, self.tool_names, self.edit_tools)
        tip = tr("JSON that is added to each request. A null takes a field out.")
        add(tr("Extra fields"), tip, self.extra)
        tip = tr("How long the server may stay silent. A model that thinks unseen may need longer.")
        line = add(tr("Time-out, s"), tip, self.timeout, self._version_title, self.version)
        self.timeout.setFixedWidth(90)
        self.version.setAccessibleName(self._version_title.text())
        line.insertStretch(1, 100)

    @property
    def _api(self) -> str:
        return list(_APIS)[self.api.currentIndex()]

    def _follow_api(self) -> None:
        typed = self._api in APP_APIS
        self.list.setHidden(typed)
        for row in (self._system_row, self._tools_row):
            self.rows.setRowVisible(row, not typed)
        if editor := self.model.lineEdit():
            editor.setPlaceholderText(translate(_APP_HINTS[self._api]) if typed else "")
        self.extra.setPlaceholderText(tr("For example {json}", json=_THINKING_FIELDS[self._api]))
        for widget in (self._version_title, self.version):
            widget.setVisible(self._api == "anthropic-messages")

    def _open_tools(self) -> None:
        ToolsDialog(self, self._tools, self._keep_tools).open()

    def _keep_tools(self, tools: tuple[Tool, ...]) -> None:
        self._tools = tools
        names = ", ".join(tool.name for tool in tools) or tr("None")
        shown = self.fontMetrics().elidedText(names, Qt.TextElideMode.ElideRight, _NAMES_WIDTH)
        self.tool_names.setText(shown)

    def describe_key(self) -> None:
        variable = self.key_env.text().strip()
        try:
            found = Profile(url=self.url.text(), key_env=variable).find_key()
        except InputError:
            found = ""
        if not found:
            hint = tr("For this run only; local servers need none")
        elif variable and found in os.environ.get(variable, ""):
            hint = tr("Using {variable}", variable=variable)
        else:
            hint = tr("Using the key you gave; type to replace it")
        self.key.setPlaceholderText(hint)

    def profile(self) -> Profile:
        profile = Profile(
            name=" ".join(self.name.text().split()),
            api=self._api,
            url=self.url.text().strip(),
            model=self.model.currentText().strip(),
            system=self.system.toPlainText().strip(),
            extra=parse_extra(self.extra.text()),
            key_env=self.key_env.text().strip().removeprefix("$"),
            timeout_s=self.timeout.value(),
            anthropic_version=self.version.text().strip(),
            tools=() if self._api in APP_APIS else self._tools,
        )
        profile.check()
        return profile

    def keep_key(self, warn: Callable[[str], None]) -> None:
        """Stores a typed key and clears the field. Without a keyring, it lasts for this run."""
        profile = self.profile()
        keep = self.remember.isChecked()
        if key := self.key.text().strip() or (profile.find_key() if keep else ""):
            try:
                keep_secret(profile.secret_name, key, in_keyring=keep)
            except InputError as error:
                warn(error.message)
            self.key.clear()
            self.remember.setChecked(False)
            self.describe_key()

    def offer(self, models: Sequence[str]) -> None:
        typed = self.model.currentText()
        self.model.clear()
        self.model.addItems(models)
        if typed and len(models) != 1:
            self.model.setCurrentIndex(self.model.findText(typed))
            self.model.setEditText(typed)
        if len(models) > 1 and self.isVisible():
            self.model.showPopup()
