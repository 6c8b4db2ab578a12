from django.db import migrations

# An event may be deleted only if its match is an import, and only if the match goes in the same transaction.
GUARD = """
DROP TRIGGER events_are_immutable ON records_event;
CREATE TRIGGER events_are_immutable BEFORE UPDATE OR TRUNCATE ON records_event
FOR EACH STATEMENT EXECUTE FUNCTION records_refuse_change();

CREATE FUNCTION records_check_deletion() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    IF (TG_WHEN = 'BEFORE') <> EXISTS (
        SELECT FROM records_match WHERE id = OLD.match_id AND (fingerprint <> '' OR TG_WHEN = 'AFTER')
    ) THEN
        RAISE EXCEPTION 'events are immutable: only a whole import can be deleted'
        USING ERRCODE = 'restrict_violation';
    END IF;
    RETURN OLD;
END $$;

CREATE TRIGGER only_imports_are_deleted BEFORE DELETE ON records_event
FOR EACH ROW EXECUTE FUNCTION records_check_deletion();
CREATE CONSTRAINT TRIGGER imports_are_deleted_whole AFTER DELETE ON records_event
DEFERRABLE INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION records_check_deletion();
CREATE TRIGGER no_match_becomes_an_import BEFORE UPDATE OF fingerprint ON records_match
FOR EACH ROW WHEN ((OLD.fingerprint = '') <> (NEW.fingerprint = '')) EXECUTE FUNCTION records_refuse_change();

ALTER TABLE records_event
    ENABLE ALWAYS TRIGGER events_are_immutable,
    ENABLE ALWAYS TRIGGER only_imports_are_deleted,
    ENABLE ALWAYS TRIGGER imports_are_deleted_whole;
ALTER TABLE records_match ENABLE ALWAYS TRIGGER no_match_becomes_an_import;
"""


class Migration(migrations.Migration):
    dependencies = [("records", "0003_imports")]

    operations = [
        migrations.RunSQL([GUARD]),
        migrations.RunSQL("UPDATE records_match SET played_on = (created_at AT TIME ZONE 'UTC')::date"),
    ]
