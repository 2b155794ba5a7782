import django.db.models.deletion
from django.db import migrations, models

COLUMNS = "document_id, model, distributions, created_at"


class Migration(migrations.Migration):
    """The primary key changes, so the rows are copied into a new table."""

    dependencies = [("corpus", "0006_zeros_are_played")]

    operations = [
        migrations.RenameModel("Prediction", "SolePrediction"),
        migrations.CreateModel(
            name="Prediction",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("judge", models.CharField(default="resolver", max_length=50)),
                ("model", models.CharField(max_length=200)),
                ("distributions", models.JSONField()),
                ("is_finished", models.BooleanField(default=True)),
                ("created_at", models.DateTimeField(auto_now=True)),
                ("document", models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name="predictions", related_query_name="prediction", to="corpus.document")),
            ],
            options={
                "constraints": [models.UniqueConstraint(fields=("document", "judge"), name="prediction_once")],
            },
        ),
        migrations.RunSQL(
            f"INSERT INTO corpus_prediction (judge, is_finished, {COLUMNS}) "
            f"SELECT 'resolver', TRUE, {COLUMNS} FROM corpus_soleprediction",
            f"INSERT INTO corpus_soleprediction ({COLUMNS}) "
            f"SELECT {COLUMNS} FROM corpus_prediction WHERE judge = 'resolver'",
        ),
        migrations.DeleteModel("SolePrediction"),
    ]
