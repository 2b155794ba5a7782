"""The dashboard's shape, for the schema. Shares and scores run from 0 to 1."""

from decimal import Decimal

from django.utils.translation import gettext_lazy as _
from rest_framework import serializers
from rest_framework.serializers import BooleanField, CharField, FloatField, IntegerField

from curation.projects.budget import MOST_JUDGMENTS, Unit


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


class ExpectationSerializer(serializers.Serializer):
    """The accuracy to expect after so many further judgments, with its 90% band."""

    judgments = IntegerField()
    accuracy = FloatField()
    low = FloatField()
    high = FloatField()


class PolicyPointSerializer(ExpectationSerializer):
    hours = FloatField(allow_null=True, help_text="At the volunteers' pace, once that is known.")


class StudyPointSerializer(ExpectationSerializer):
    workers = IntegerField()
    hours = FloatField()
    cost = serializers.DecimalField(None, 2, help_text="Before the platform's fees.")


class PricedStudySerializer(serializers.Serializer):
    id = IntegerField()
    name = CharField()
    currency = CharField(allow_blank=True)


class PlanSerializer(serializers.Serializer):
    from_judgments = IntegerField(help_text="The project's judgments when this was computed.")
    answered_markables = IntegerField(help_text="Those that the forecast has learnt from.")
    gold_markables = IntegerField(help_text="Those of them that are the project's own gold.")
    is_rough = BooleanField(help_text="There is too little gold to check the aggregator against.")
    by_policy = PolicyPointSerializer(many=True, help_text="Empty with too little to go on.")
    by_study = StudyPointSerializer(many=True, help_text="For each further worker on a passage.")
    study = PricedStudySerializer(allow_null=True)


class BudgetSerializer(serializers.Serializer):
    """In judgments on real work."""

    judgments = IntegerField(help_text="The whole budget, with what was spent before it was set.")
    spent = IntegerField()
    left = IntegerField(help_text="At 0, no real work is dealt.")
    expected = ExpectationSerializer(allow_null=True)


class AllowanceSerializer(serializers.Serializer):
    amount = serializers.DecimalField(
        12, 2, min_value=Decimal(0), max_value=Decimal(MOST_JUDGMENTS), label=_("From now, allow")
    )
    unit = serializers.ChoiceField(Unit.choices, default=Unit.JUDGMENTS, label=_("Counted in"))


class DashboardSerializer(serializers.Serializer):
    computed_at = serializers.DateTimeField(allow_null=True)
    is_updating = BooleanField()
    totals = _counts("As of now. Judgments are those that count, on the documents in play.")
    players = IntegerField(allow_null=True, help_text="Those who gave these judgments.")
    judgments_a_day = _counts("By date in UTC.")
    judgments_per_markable = _counts("Markables by their number of judgments; 20 is 20 or more.")
    forecast = ForecastSerializer(allow_null=True)
    plan = PlanSerializer(allow_null=True)
    budget = BudgetSerializer(allow_null=True)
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
