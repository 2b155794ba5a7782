from typing import Any

from django.db import migrations, models

ENGLISH = r"^(en|eng|english)([-_]|$)"
ENGLISH_ENCODER = "FacebookAI/roberta-base"


def keep_trained_encoders(apps: Any, schema_editor: Any) -> None:
    """A blank encoder now follows the language, which would hide weights that a project trained."""
    Project = apps.get_model("corpus", "Project")
    trained = Project.objects.filter(encoder="", documents__prediction__model=ENGLISH_ENCODER)
    others = trained.exclude(language__iregex=ENGLISH).values_list("pk", flat=True)
    Project.objects.filter(pk__in=set(others)).update(encoder=ENGLISH_ENCODER)


class Migration(migrations.Migration):
    dependencies = [
        ("corpus", "0012_budget"),
    ]

    operations = [
        migrations.AddField(
            model_name="prediction",
            name="settled_count",
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.RunPython(keep_trained_encoders, migrations.RunPython.noop),
    ]
