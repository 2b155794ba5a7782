from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('classes', '0001_initial'),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name='classroom',
            name='co_teachers',
            field=models.ManyToManyField(related_name='shared_classrooms', to=settings.AUTH_USER_MODEL),
        ),
    ]
