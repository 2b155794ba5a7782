from django.apps import AppConfig
from django.db.models.signals import pre_delete


class ClassesConfig(AppConfig):
    name = "classes"

    def ready(self) -> None:
        # These need the models to be loaded.
        from accounts.moderation import erasing
        from classes import membership

        erasing.connect(membership.forget_account)
        # A pupil's row also goes with its class, and that with its project.
        pre_delete.connect(membership.forget_pupil, sender="classes.Pupil")
