"""The dashboard's shape, for the schema. Shares and scores run from 0 to 1."""

from rest_framework import serializers
from rest_framework.serializers import BooleanField, CharField, FloatField, IntegerField


def _counts(about: str) -> serializers.DictField:
    return serializers.DictField(child=IntegerField(), help_text=about)


class ForecastSerializer(serializers.Serializer):
    judgments_needed = IntegerField()
    judgments_a_day = FloatField()
    finish = serializers.DateField(allow_null=True)


class ShareSerializer(serializers.Serializer):
    """A share of a sample, with its 95% interval."""

    share = FloatField()
    of = IntegerField()
    low = FloatField()
    high = FloatField()


class AccuracySerializer(serializers.Serializer):
    audited = ShareSerializer(allow_null=True)
    mean_confidence = FloatField(allow_null=True)
    complete = IntegerField(help_text="The markables that `mean_confidence` averages.")


class ResolverAuditSerializer(serializers.Serializer):
    confident_mistakes = ShareSerializer(allow_null=True)
    is_confidently_wrong = BooleanField()


class AgreementSerializer(serializers.Serializer):
    b3 = FloatField(allow_null=True)
    b3_without_singletons = FloatField(allow_null=True)
    alpha = FloatField(allow_null=True)
    markables = IntegerField(required=False, help_text="Those labelled by two or more players.")


class GenreAgreementSerializer(AgreementSerializer):
    genre = CharField()


class AnnotatorPairSerializer(serializers.Serializer):
    annotators = serializers.ListField(child=CharField())
    documents = IntegerField(help_text="Those of which both gave a file.")
    spans = FloatField(help_text="F1 between their spans, with exact boundaries.")
    b3 = FloatField(allow_null=True, help_text="On the mentions that both marked.")


class GoldScoreSerializer(serializers.Serializer):
    """CoNLL F1, and B³'s precision and recall."""

    conll = FloatField()
    precision = FloatField()
    recall = FloatField()


class VoteScoreSerializer(GoldScoreSerializer):
    tau = IntegerField()


class SizeSerializer(serializers.Serializer):
    genre = CharField()
    split = CharField()
    documents = IntegerField()
    tokens = IntegerField()
    markables = IntegerField()
    non_singletons = IntegerField()


class AveragesSerializer(serializers.Serializer):
    mean = FloatField()
    median = FloatField()


class ReturnSerializer(serializers.Serializer):
    day = IntegerField(help_text="Day 1 runs from 24 to 48 hours after a player's first answer.")
    returned = IntegerField()
    rate = ShareSerializer(allow_null=True, help_text="Of those for whom that day is over.")
    is_enough = BooleanField()


class StepSerializer(serializers.Serializer):
    step = CharField()
    reached = IntegerField()
    stopped = IntegerField(help_text="Those who got no further, and have been away for a day.")


class PlayMeasuresSerializer(serializers.Serializer):
    players = IntegerField(help_text="Those who have answered anything, if only in training.")
    is_enough = BooleanField(help_text="False if there are too few players to go by.")
    judgments = IntegerField()
    hours = FloatField()
    judgments_an_hour = FloatField(allow_null=True)
    lifetime_judgments = AveragesSerializer(allow_null=True)
    lifetime_minutes = AveragesSerializer(allow_null=True)
    returns = ReturnSerializer(many=True)
    steps = StepSerializer(many=True)
    most_stop_at = CharField(allow_null=True, help_text="Null if too few have stopped.")


class EngagementSerializer(serializers.Serializer):
    """Simulated players and imported annotators are left out."""

    volunteers = PlayMeasuresSerializer()
    paid_workers = PlayMeasuresSerializer()


class DashboardSerializer(serializers.Serializer):
    computed_at = serializers.DateTimeField(allow_null=True)
    is_updating = BooleanField()
    totals = _counts("As of now. Judgments are those that count, on the documents in play.")
    players = IntegerField(allow_null=True, help_text="Those who gave these judgments.")
    judgments_a_day = _counts("By date in UTC.")
    judgments_per_markable = _counts("Markables by their number of judgments; 20 is 20 or more.")
    forecast = ForecastSerializer(allow_null=True)
    accuracy = AccuracySerializer()
    resolver = ResolverAuditSerializer()
    funnel = _counts("People who visited, answered, graduated and contributed.")
    engagement = EngagementSerializer(allow_null=True)
    agreement = AgreementSerializer(allow_null=True)
    agreement_by_genre = GenreAgreementSerializer(many=True)
    annotator_pairs = AnnotatorPairSerializer(many=True)
    aggregator_against_gold = GoldScoreSerializer(allow_null=True)
    votes_against_gold = VoteScoreSerializer(many=True)
    gold_sample = serializers.DictField(
        child=IntegerField(), allow_null=True, help_text="The markables and judgments scored."
    )
    sizes = SizeSerializer(many=True)
