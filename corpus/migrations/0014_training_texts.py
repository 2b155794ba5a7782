from typing import Any

from django.db import migrations, models

# Product code on purpose: the answer must be that of the weights which are now bundled.
from anaphora.resolver.training_texts import is_training_text


def mark_training_texts(apps: Any, schema_editor: Any) -> None:
    documents = apps.get_model("corpus", "Document").objects
    texts = documents.values_list("pk", "text").iterator(chunk_size=100)
    for pk in [pk for pk, text in texts if is_training_text(text)]:
        documents.filter(pk=pk).update(in_training_data=True)


class Migration(migrations.Migration):
    dependencies = [
        ("corpus", "0013_multilingual_resolver"),
    ]

    operations = [
        migrations.AddField(
            model_name="document",
            name="in_training_data",
            field=models.BooleanField(default=False),
        ),
        migrations.RunPython(mark_training_texts, migrations.RunPython.noop),
    ]
