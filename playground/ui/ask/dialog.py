"""The dialog in which the user chooses or edits a profile, and asks the first question."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from itertools import count, pairwise

from PySide6.QtCore import Qt
from PySide6.QtGui import QHideEvent, QKeySequence, QResizeEvent, QShortcut, QShowEvent
from PySide6.QtWidgets import QDialog, QHBoxLayout, QLayout, QMenu, QVBoxLayout

from playground.app.asking import Asking
from playground.core.errors import InputError
from playground.core.phrase import Phrase
from playground.models import (
    PRESETS,
    Profile,
    check_storable,
    delete_profile,
    load_profiles,
    save_profile,
)
from playground.ui.ask.confirm import confirm_deletion
from playground.ui.ask.fields import FieldForm, text_box
from playground.ui.ask.form import DemoForm, ProfileForm
from playground.ui.translate import tr, translate
from playground.ui.widgets import Choice, button, label, rule
from playground.ui.widgets.basics import set_role
from playground.ui.widgets.room import SnugScroller
from playground.ui.window import MainWindow

_WIDTH = 640
_LAST_USED = "ask.profile"


class AskDialog(QDialog):
    """The Ask dialog. Each profile has its own form, so switching profiles loses no edits."""

    def __init__(
        self, window: MainWindow, asking: Asking, open_library: Callable[[], None]
    ) -> None:
        super().__init__(window)
        self.setWindowTitle(tr("Ask a model"))
        self._window, self._asking, self._open_library = window, asking, open_library
        self.demo = DemoForm()
        self._forms: list[DemoForm | ProfileForm] = [self.demo]
        self.profiles = Choice()
        self.new = button(
            tr("New"), role="menu", tip=tr("Start a profile from a provider's preset")
        )
        self.new.setMenu(self._preset_menu())
        self.delete = button(tr("Delete"), self._confirm_delete)
        self.prompt = text_box("", 4)
        self.message = label(wrap=True)
        self.message.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.message.setFixedWidth(_WIDTH)
        self.save = button(tr("Save profile"), self._save)
        self.ask = button(tr("Ask"), self._ask, tip=tr("Save the profile and ask (Ctrl+Enter)"))
        self._lay_out()
        for keys in ("Ctrl+Return", "Ctrl+Enter"):
            QShortcut(QKeySequence(keys), self).activated.connect(self._ask)
        self.profiles.chosen.connect(self._choose)
        self.demo.sample.currentIndexChanged.connect(self._suggest_prompt)
        self._choose(self.demo)
        with self._reported():
            last = window.preferences.extra.get(_LAST_USED)
            forms = {each.name: self._add(each, saved=True) for each in load_profiles()}
            self._choose(forms.get(str(last), self.demo))

    def _lay_out(self) -> None:
        head, foot = FieldForm(), FieldForm()
        head.add_row(tr("Profile"), tr("The model to ask."), self.profiles, self.new, self.delete)
        foot.add_row(tr("Prompt"), tr("Your question. Ctrl+Enter asks."), self.prompt)
        head.setFixedWidth(_WIDTH)
        column = QVBoxLayout(self)
        self._page = SnugScroller(self._window, column, _WIDTH)
        self._body = self._page.column
        self._body.addWidget(self.demo)
        replies, cancel = (
            button(tr("Saved replies…"), self._to_library),
            button(tr("Cancel"), self.reject),
        )
        for each in (self.new, self.delete, self.save, replies, cancel):
            each.setAutoDefault(False)
        self.ask.setDefault(True)
        self.ask.setMinimumWidth(76)
        buttons = QHBoxLayout()
        buttons.addWidget(replies)
        buttons.addStretch(1)
        for each in (self.save, cancel, self.ask):
            buttons.addWidget(each)
        column.setContentsMargins(16, 16, 16, 14)
        column.setSpacing(10)
        column.setSizeConstraint(QLayout.SizeConstraint.SetFixedSize)
        column.addWidget(head)
        column.addWidget(rule())
        column.addWidget(self._page)
        column.addWidget(rule())
        column.addWidget(foot)
        column.addWidget(self.message)
        column.addLayout(buttons)

    def _preset_menu(self) -> QMenu:
        menu = QMenu(self)
        for preset in (*PRESETS, Profile(tr("Another server"))):
            menu.addAction(preset.name).triggered.connect(partial(self._start_from, preset))
        return menu

    def showEvent(self, event: QShowEvent) -> None:
        self._asking.warm_up()
        self.prompt.setFocus()
        self.prompt.selectAll()
        super().showEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        """Moves the dialog up if a longer form would push its buttons off the screen."""
        if self.isVisible() and (screen := self.screen()):
            frame, room = self.frameGeometry(), screen.availableGeometry()
            if frame.bottom() > room.bottom():
                self.move(frame.left(), max(room.top(), room.bottom() - frame.height()))
        super().resizeEvent(event)

    def hideEvent(self, event: QHideEvent) -> None:
        self._asking.forget_listing()
        if not self._asking.profile:
            self._asking.cool_down()
        self._say("")
        super().hideEvent(event)

    def _say(self, text: str, role: str = "error") -> None:
        set_role(self.message, "role", role)
        self.message.setText(translate(text))
        self.message.setVisible(bool(text))
        self._page.updateGeometry()

    @contextmanager
    def _reported(self) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            self._say(error.message)

    # The list of profiles

    def _add(self, profile: Profile, *, saved: bool) -> ProfileForm:
        form = ProfileForm(profile, saved=saved)
        form.hide()
        form.setMaximumWidth(_WIDTH)
        form.models_wanted.connect(partial(self._list_models, form))
        form.name.textEdited.connect(self._list_profiles)
        self._forms.append(form)
        self._body.addWidget(form)
        return form

    def _names(self, but: FieldForm | None = None) -> set[str]:
        forms = [form for form in self._forms if isinstance(form, ProfileForm) and form is not but]
        return {name.casefold() for form in forms for name in (form.saved_as, form.name.text())}

    def _start_from(self, preset: Profile) -> None:
        taken = self._names()
        names = (preset.name if number == 1 else f"{preset.name} {number}" for number in count(1))
        name = next(name for name in names if name.casefold() not in taken)
        form = self._add(replace(preset, name=name), saved=False)
        self._choose(form)
        (form.model if preset.url else form.url).setFocus()

    def _choose(self, form: DemoForm | ProfileForm) -> None:
        self.form = form
        self._asking.forget_listing()
        for each in self._forms:
            if each is not form:
                each.hide()
        form.show()
        self.delete.setEnabled(form is not self.demo)
        self.save.setVisible(form is not self.demo)
        stops = [self.delete, *form.fields, self.prompt, self.ask]
        for before, after in pairwise(stops):
            self.setTabOrder(before, after)
        if isinstance(form, ProfileForm):
            form.describe_key()
        self._list_profiles()
        self._suggest_prompt()
        self._say("")

    def _list_profiles(self) -> None:
        self.profiles.set_titles(
            {
                form: form.name.text()
                if isinstance(form, ProfileForm)
                else translate(form.profile().name)
                for form in self._forms
            }
        )
        self.profiles.set_value(self.form)

    def _suggest_prompt(self) -> None:
        if self.form is self.demo and self.prompt.toPlainText() in ("", *self.demo.prompts):
            self.prompt.setPlainText(self.demo.prompts[self.demo.sample.currentIndex()])
            self.prompt.selectAll()

    def _confirm_delete(self) -> None:
        if isinstance(form := self.form, ProfileForm):
            question = tr("Delete the profile “{name}”?", name=form.name.text())
            confirm_deletion(self, question, partial(self._delete, form))

    def _delete(self, form: ProfileForm) -> None:
        with self._reported():
            if form.saved_as:
                delete_profile(form.saved_as)
            self._forms.remove(form)
            form.hide()
            form.deleteLater()
            self._choose(self._forms[-1])

    # Using the profile on show

    def _checked(self, form: ProfileForm) -> Profile:
        profile = form.profile()
        if not profile.name or profile.name.casefold() in self._names(but=form):
            raise InputError(Phrase("Give the profile a name of its own."))
        check_storable(profile)
        return profile

    def _store(self, form: ProfileForm, profile: Profile) -> None:
        save_profile(profile, replacing=form.saved_as)
        form.saved_as = profile.name

    def _save(self) -> None:
        if isinstance(form := self.form, ProfileForm):
            with self._reported():
                self._store(form, self._checked(form))
                self._say(tr("Saved."), "muted")
                form.keep_key(self._say)

    def _list_models(self, form: ProfileForm) -> None:
        def listed(models: tuple[str, ...], problem: str) -> None:
            self._asking.warm_up()
            if models:
                self._say("")
                form.offer(models)
            else:
                self._say(problem or tr("The server lists no models. Type the name."))

        with self._reported():
            self._say(tr("Asking the server for its models…"), "muted")
            form.keep_key(partial(self._window.notify, error=True))
            self._asking.list_models(form.profile(), listed)

    def _ask(self) -> None:
        form, warn = self.form, partial(self._window.notify, error=True)
        with self._reported():
            if isinstance(form, ProfileForm):
                profile = self._checked(form)
                form.keep_key(warn)
            self._asking.ask(form.profile(), self.prompt.toPlainText())
            self._window.preferences.extra[_LAST_USED] = str(form.profile().name)
            self.accept()
            if isinstance(form, ProfileForm):
                try:
                    self._store(form, profile)
                except InputError as error:  # a full disk is no reason not to ask
                    warn(error.message)

    def _to_library(self) -> None:
        self.reject()
        self._open_library()
