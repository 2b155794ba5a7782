from typing import Any, cast

from django import forms
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from classes.models import Classroom, teachable_projects
from classes.rounds import stories_for
from corpus.models import Project

MOST_CLASSES = 50
# Room for stray spaces. `nicknames.tidy` sets the real limit.
LONGEST_TYPED = 100
_AS_TYPED = {"autocomplete": "off", "autocorrect": "off", "spellcheck": "false"}
_AS_CODE = _AS_TYPED | {"autocapitalize": "characters", "dir": "ltr"}


def _nickname_field(**options: Any) -> forms.CharField:
    widget = forms.TextInput(_AS_TYPED | {"dir": "auto"})
    return forms.CharField(label=_("Nickname"), max_length=LONGEST_TYPED, widget=widget, **options)


class NewClassForm(forms.ModelForm):
    class Meta:
        model = Classroom
        fields = ["name", "project"]
        labels = {"name": _("Class name"), "project": _("Collection to play")}

    def __init__(self, teacher: User, data: Any) -> None:
        super().__init__(data, instance=Classroom(teacher=teacher))
        field = cast(forms.ModelChoiceField, self.fields["project"])
        playable = teachable_projects(teacher).filter(state=Project.State.ACTIVE)
        field.queryset, field.empty_label = playable.defer(*Project.BULKY).order_by("name"), None

    def clean(self) -> dict[str, Any] | None:
        if self.instance.teacher.classrooms.count() >= MOST_CLASSES:
            message = _("One teacher can have %(most)d classes. Delete an old one first.")
            raise forms.ValidationError(message % {"most": MOST_CLASSES})
        return super().clean()


class ClassSettingsForm(forms.ModelForm):
    class Meta:
        model = Classroom
        fields = ["name", "asks_teacher"]
        labels = {"name": _("Class name"), "asks_teacher": _("Newcomers wait until I let them in")}

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        # The form sends back what it showed, so that an old page does not undo a removal's effect.
        for field in self.fields.values():
            field.show_hidden_initial = True


class CoTeacherForm(forms.Form):
    username = forms.CharField(
        label=_("Another teacher’s user name"),
        help_text=_("They will see your pupils’ nicknames, keys and work, and can run rounds."),
        max_length=150,
        widget=forms.TextInput(_AS_TYPED),
    )


class CodeForm(forms.Form):
    code = forms.CharField(label=_("Class code"), max_length=20, widget=forms.TextInput(_AS_CODE))


class NicknameForm(forms.Form):
    nickname = _nickname_field()


class JoinForm(forms.Form):
    nickname = _nickname_field(help_text=_("Only your teacher and your class will see it."))
    keeps_account = forms.BooleanField(required=False)

    def __init__(self, data: Any, player: User | None) -> None:
        """`player` is an account that they could join with."""
        super().__init__(data)
        if player is None:
            del self.fields["keeps_account"]
            return
        field = self.fields["keeps_account"]
        if player.kind == User.Kind.GUEST:
            field.label = _("I have played on this device before: keep my progress")
        else:
            field.label = _("Join with my account, %(name)s") % {"name": player.username}
        field.help_text = _("Without the tick, whoever played here is signed out.")
        # On a school's computer, a pupil of another class is most likely somebody else.
        field.initial = not player.pupils.exclude(key="").exists()


class ReturnForm(forms.Form):
    nickname = _nickname_field()
    key = forms.CharField(
        label=_("Your key"),
        help_text=_("Your teacher can look it up."),
        max_length=20,
        widget=forms.TextInput(_AS_CODE),
    )


class RoundForm(forms.Form):
    story: forms.ModelChoiceField = forms.ModelChoiceField(
        None, label=_("Story"), required=False, empty_label=_("Choose one for me")
    )
    size = forms.IntegerField(label=_("Clues"), min_value=1, max_value=20, initial=10)
    minutes = forms.IntegerField(label=_("Minutes"), min_value=1, max_value=30, initial=5)

    def __init__(self, classroom: Classroom, data: Any = None) -> None:
        super().__init__(data)
        cast(forms.ModelChoiceField, self.fields["story"]).queryset = stories_for(classroom)
