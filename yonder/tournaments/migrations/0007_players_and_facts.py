"""Entries and decisions refer to players, and a division's policy is spelt out."""

import re
from collections.abc import Callable
from typing import Any

import django.db.models.deletion
from django.db import migrations, models

# What can follow a name in the sentences that earlier releases stored
AFTER_A_NAME = r"$|[.,:](?: |$)|'s | [–&(]| (?:and|are|asks|by|can|challenges|declined|gets|has|is|leaves|made|on|takes|was|would) "
POLICY = {"rounds_overlap": True, "has_fixtures": True, "leavers_forfeit": True}
UNGUARD = "DROP TRIGGER decisions_only_lose_names ON tournaments_decision"
GUARD = """
CREATE TRIGGER decisions_only_lose_names BEFORE UPDATE ON tournaments_decision
FOR EACH ROW EXECUTE FUNCTION club_allow_only_erasure('reason');
ALTER TABLE tournaments_decision ENABLE ALWAYS TRIGGER decisions_only_lose_names
"""


def facts_of_sentences(facts: dict[str, Any]) -> Callable[[str], dict[str, Any]]:
    """A function that takes a sentence apart into its words and the facts for the names in it."""
    names = "|".join(map(re.escape, sorted(facts, key=len, reverse=True))) or "(?!)"
    pattern = re.compile(
        rf"(?<![\w.-])(?<![Rr]ound )(?<!board )(?<!game )(?<!season )(?<!division )(?<!place )({names})(?={AFTER_A_NAME})"
    )

    def take_apart(sentence: str) -> dict[str, Any]:
        parts = [facts[part] if n % 2 else part for n, part in enumerate(pattern.split(sentence)) if part]
        return {"kind": "Common.JOINED", "parts": parts}

    return take_apart


def fill(apps: Any, schema_editor: Any) -> None:
    tournaments = apps.get_model("tournaments", "Tournament").objects
    tournaments.filter(is_managed=True).update(**POLICY)
    for tournament in tournaments.iterator():
        facts = _people_of(apps, tournament) | _fill_entries(apps, tournament)
        take_apart, decisions = facts_of_sentences(facts), list(tournament.decisions.all())
        for decision in decisions:
            decision.facts = take_apart(decision.summary)
            if (
                decision.kind == "forfeit"
                and decision.reason.endswith((" is withdrawn.", " is disqualified."))
                and not decision.legs
            ):
                decision.facts["reason"], decision.reason = take_apart(decision.reason), ""
        tournament.decisions.bulk_update(decisions, ["facts", "reason"], batch_size=500)
    schema_editor.connection.check_constraints()


def _people_of(apps: Any, tournament: Any) -> dict[str, Any]:
    """Organisers and substitutes, past and present, who have no entry."""
    pairings = apps.get_model("tournaments", "Pairing").objects.filter(round__tournament=tournament)
    ids = {
        pk
        for lineups in pairings.values_list("lineups", flat=True)
        for lineup in lineups.values()
        for pk in lineup
    }
    ids |= {tournament.organiser_id, *(pk for entry in tournament.entries.all() for pk in entry.squad)}
    summaries = "\n".join(tournament.decisions.values_list("summary", flat=True))
    names = re.findall(r"(\S+) takes (?:board|over as organiser)", summaries)
    users = apps.get_model("accounts", "User").objects.filter(
        models.Q(pk__in=ids - {None}) | models.Q(username__in=names)
    )
    return {user.username: {"player": user.pk} for user in users}


def _fill_entries(apps: Any, tournament: Any) -> dict[str, Any]:
    """Returns, for each name that they had, the fact that stands for it."""
    facts: dict[str, Any] = {}
    memberships = apps.get_model("tournaments", "EntryPlayer").objects
    for entry in tournament.entries.select_related("user", "partner"):
        if entry.bot:
            entry.bot_name, facts[entry.name], ids = entry.name, entry.name, []
        elif tournament.has_teams:
            # An erasure could have changed the entry's copy of the team's name.
            entry.team = facts[entry.name] = (
                apps.get_model("leagues", "Place").objects.get(entry=entry).side.team
            )
            entry.captain_id, ids = entry.user_id, entry.squad
        elif entry.user:
            users = [user for user in (entry.user, entry.partner) if user]
            for user, name in zip(users, entry.name.split(" & "), strict=False):
                facts[name] = {"player": user.pk}
                if name not in (user.username, *user.former_names) and not user.erased_at:
                    user.former_names.append(name)
                    user.save(update_fields=["former_names"])
            ids = [user.pk for user in users]
        else:
            ids = [apps.get_model("accounts", "Player").objects.create(own_name=entry.name).pk]
            facts[entry.name] = {"player": ids[0]}
        entry.save()
        memberships.bulk_create(
            memberships.model(entrant=entry, player_id=pk, position=n) for n, pk in enumerate(ids)
        )
    return facts


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0005_players"),
        ("leagues", "0002_titles_and_revisions"),
        ("tournaments", "0006_earlier_events"),
    ]

    operations = [
        migrations.CreateModel(
            name="EntryPlayer",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("position", models.PositiveSmallIntegerField()),
            ],
            options={"ordering": ["position"], "abstract": False},
        ),
        migrations.RenameField(model_name="tournament", old_name="is_division", new_name="is_managed"),
        migrations.AddField(
            model_name="decision", name="facts", field=models.JSONField(default=dict), preserve_default=False
        ),
        migrations.AddField(
            model_name="entry", name="bot_name", field=models.CharField(blank=True, max_length=40)
        ),
        migrations.AddField(
            model_name="entry",
            name="captain",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.PROTECT, related_name="+", to="accounts.player"
            ),
        ),
        migrations.AddField(
            model_name="entry", name="namesake", field=models.PositiveSmallIntegerField(null=True)
        ),
        migrations.AddField(
            model_name="entry", name="team", field=models.CharField(blank=True, max_length=60)
        ),
        migrations.AddField(
            model_name="tournament", name="has_fixtures", field=models.BooleanField(default=False)
        ),
        migrations.AddField(
            model_name="tournament", name="leavers_forfeit", field=models.BooleanField(default=False)
        ),
        migrations.AddField(
            model_name="tournament", name="rounds_overlap", field=models.BooleanField(default=False)
        ),
        migrations.AlterField(
            model_name="entry",
            name="status",
            field=models.CharField(
                choices=[("active", "Active"), ("withdrawn", "Withdrawn"), ("disqualified", "Disqualified")],
                default="active",
                max_length=20,
            ),
        ),
        migrations.AlterField(model_name="tournament", name="format", field=models.CharField(max_length=20)),
        migrations.AlterField(
            model_name="tournament",
            name="status",
            field=models.CharField(
                choices=[("registration", "Registration"), ("running", "Running"), ("finished", "Finished")],
                default="registration",
                max_length=20,
            ),
        ),
        migrations.AddField(
            model_name="entryplayer",
            name="entrant",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="memberships",
                to="tournaments.entry",
            ),
        ),
        migrations.AddField(
            model_name="entryplayer",
            name="player",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT, related_name="+", to="accounts.player"
            ),
        ),
        migrations.AddConstraint(
            model_name="entryplayer",
            constraint=models.UniqueConstraint(fields=("entrant", "player"), name="entryplayer_once"),
        ),
        migrations.RunSQL([UNGUARD]),
        migrations.RunPython(fill),
        migrations.RunSQL([GUARD]),
    ]
