from django.db import migrations

# ENABLE ALWAYS keeps the trigger on even for a session that poses as a replica.
GUARD = """
CREATE FUNCTION records_refuse_change() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    RAISE EXCEPTION 'events are immutable: % is refused', TG_OP USING ERRCODE = 'restrict_violation';
END $$;

CREATE TRIGGER events_are_immutable BEFORE UPDATE OR DELETE OR TRUNCATE ON records_event
FOR EACH STATEMENT EXECUTE FUNCTION records_refuse_change();

ALTER TABLE records_event ENABLE ALWAYS TRIGGER events_are_immutable;
"""


class Migration(migrations.Migration):
    dependencies = [("records", "0001_initial")]

    operations = [
        migrations.RunSQL([GUARD], "DROP FUNCTION records_refuse_change CASCADE"),
        migrations.RunSQL(
            "INSERT INTO records_heartbeat (at) VALUES (now())", "DELETE FROM records_heartbeat"
        ),
    ]
