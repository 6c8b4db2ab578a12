from django.db import migrations

# A bye is in the audit trail, and anyone entered can ask for one. That must not keep the organiser from
# deleting a tournament that never began.
GUARD = """
CREATE FUNCTION tournaments_refuse_deletion() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    IF OLD.tournament_id = current_setting('yonder.deleted_tournament', true)
        AND OLD.kind IN ('bye', 'entry', 'organiser')
        AND NOT EXISTS (
            SELECT FROM tournaments_round WHERE tournament_id = OLD.tournament_id AND published_at IS NOT NULL
        )
    THEN
        RETURN OLD;
    END IF;
    RAISE EXCEPTION 'decisions are append-only: DELETE is refused' USING ERRCODE = 'restrict_violation';
END $$;

DROP TRIGGER decisions_are_append_only ON tournaments_decision;
CREATE TRIGGER decisions_are_append_only BEFORE TRUNCATE ON tournaments_decision
FOR EACH STATEMENT EXECUTE FUNCTION tournaments_refuse_change();
CREATE TRIGGER decisions_outlast_play BEFORE DELETE ON tournaments_decision
FOR EACH ROW EXECUTE FUNCTION tournaments_refuse_deletion();

ALTER TABLE tournaments_decision
    ENABLE ALWAYS TRIGGER decisions_are_append_only,
    ENABLE ALWAYS TRIGGER decisions_outlast_play;
"""


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0004_entries_and_defaults"), ("club", "0002_erasable_trails")]

    operations = [migrations.RunSQL([GUARD])]
