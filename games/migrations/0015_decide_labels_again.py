from typing import Any

from django.db import migrations


def decide_again(apps: Any, schema_editor: Any) -> None:
    """The stored labels rest on a machine that was believed untested."""
    Change, Document = apps.get_model("corpus", "Change"), apps.get_model("corpus", "Document")
    judged = Document.objects.filter(is_ready=True, role="work", judgment_count__gt=0)
    changes = [Change(document_id=pk) for pk in judged.values_list("pk", flat=True)]
    Change.objects.bulk_create(changes, batch_size=500)


class Migration(migrations.Migration):
    dependencies = [("corpus", "0012_budget"), ("games", "0014_question_values")]

    operations = [migrations.RunPython(decide_again, migrations.RunPython.noop)]
