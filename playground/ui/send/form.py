"""The fields that name a chat and its secret."""

from typing import Any

from PySide6.QtWidgets import QCheckBox, QFormLayout, QHBoxLayout, QLineEdit, QWidget

from playground.core.errors import InputError
from playground.delivery.services import FIELDS, SERVICES
from playground.delivery.target import Connection, Target
from playground.secrets import find_secret, forget_secret, keep_secret
from playground.ui.translate import tr, translate
from playground.ui.widgets import Choice, button, label, tooltip


class TargetForm(QWidget):
    """The form for a target chat.

    `remembered` holds each service's last target, with the most recent last. It never holds a
    secret.
    """

    def __init__(self, channel: str, remembered: dict[str, Any]) -> None:
        super().__init__()
        self._remembered = remembered
        self.service = Choice({name: translate(each.label) for name, each in SERVICES.items()})
        self.fields = {name: QLineEdit() for name in (*FIELDS, "base_url")}
        self.secret = QLineEdit(echoMode=QLineEdit.EchoMode.Password)
        self.signing = QLineEdit(echoMode=QLineEdit.EchoMode.Password)
        self.in_keyring = QCheckBox(tr("Keep it in the system keyring"))
        self._labels = {name: label() for name in (*FIELDS, "secret")}
        self._hint = label(role="muted", wrap=True)
        self.fields["base_url"].setToolTip(
            tooltip(tr("For a proxy, a self-hosted API or an emulator. The secret is sent there."))
        )
        keeping = QHBoxLayout()
        keeping.addWidget(self.in_keyring, 1)
        keeping.addWidget(button(tr("Forget the saved secret"), self._forget, role="flat"))

        self._rows = QFormLayout(self)
        self._rows.setContentsMargins(0, 0, 0, 0)
        self._rows.setVerticalSpacing(8)
        self._rows.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        self._rows.addRow(tr("Service"), self.service)
        self._rows.addRow("", self._hint)
        for name, field in (
            *((name, self.fields[name]) for name in FIELDS),
            ("secret", self.secret),
        ):
            self._labels[name].setBuddy(field)
            self._rows.addRow(self._labels[name], field)
        self._rows.addRow(tr("Signing secret"), self.signing)
        self._rows.addRow("", keeping)
        self._rows.addRow(tr("Base URL"), self.fields["base_url"])

        known = [name for name in (*reversed(remembered), *SERVICES) if name in SERVICES]
        known.sort(key=lambda name: SERVICES[name].app != channel)
        fitting = (name for name in known if channel.startswith(SERVICES[name].app))
        self.service.chosen.connect(self.choose)
        self.choose(next(fitting, known[0]))

    def choose(self, name: str) -> None:
        self._name, service = name, SERVICES[name]
        self.service.set_value(name)
        self._hint.setText(translate(service.hint))
        stored = self._remembered.get(name)
        for key, edit in self.fields.items():
            edit.setText(str(stored.get(key, "")) if isinstance(stored, dict) else "")
        for key in FIELDS:
            self._rows.setRowVisible(self.fields[key], key in service.fields)
        for key, field in service.fields.items():
            self._labels[key].setText(translate(field.label))
            optional = tr("optional, such as {example}", example=field.example)
            self.fields[key].setPlaceholderText(field.example if field.required else optional)
        self.fields["base_url"].setPlaceholderText(
            tr("that of the webhook") if service.webhook else service.base_url
        )
        self._labels["secret"].setText(translate(service.secret_label))
        self._rows.setRowVisible(self.signing, bool(service.signing_env))
        for edit, variable in self._secrets:
            edit.clear()  # one service's token must not go to another
            edit.setPlaceholderText(
                tr("leave empty to use {variable} or the saved secret", variable=variable)
            )

    def read(self) -> Connection:
        """Returns the connection and remembers its target. Raises InputError if it is invalid."""
        service = SERVICES[self._name]
        values = {key: self.fields[key].text() for key in (*service.fields, "base_url")}
        target = Target(self._name, **values)
        chat = target.connect(
            *(
                edit.text().strip() or find_secret(service.secret_name(variable), variable) or ""
                for edit, variable in self._secrets
            )
        )
        self._remembered.pop(self._name, None)
        self._remembered[self._name] = {**target.fields, "base_url": target.base_url}
        return chat

    def keep_secrets(self) -> str:
        """Stores the secrets that were typed. Returns an error message, or "" on success."""
        problem = ""
        for edit, variable in self._secrets:
            try:
                if edit.text().strip():
                    name = SERVICES[self._name].secret_name(variable)
                    keep_secret(name, edit.text(), in_keyring=self.in_keyring.isChecked())
            except InputError as error:
                problem = error.message
        return problem

    @property
    def _secrets(self) -> list[tuple[QLineEdit, str]]:
        service = SERVICES[self._name]
        pairs = ((self.secret, service.secret_env), (self.signing, service.signing_env))
        return [(edit, variable) for edit, variable in pairs if variable]

    def _forget(self) -> None:
        for edit, variable in self._secrets:
            forget_secret(SERVICES[self._name].secret_name(variable))
            edit.clear()
        self._hint.setText(tr("The saved secret is forgotten."))
