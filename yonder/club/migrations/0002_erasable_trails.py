from django.db import migrations

# For any append-only table, given its columns of text. The one change that it lets through is that of
# `yonder.club.data.mentions`: the name of an account that is being erased becomes its tombstone's.
GUARD = """
CREATE FUNCTION club_allow_only_erasure() RETURNS trigger LANGUAGE plpgsql AS $$
DECLARE
    old_name text := current_setting('yonder.erased_name', true);
    new_name text := (
        SELECT username FROM accounts_user
        WHERE id = nullif(current_setting('yonder.erased_user', true), '')::bigint AND erased_at IS NOT NULL
    );
    allowed jsonb := to_jsonb(OLD);
    words text;
BEGIN
    FOREACH words IN ARRAY TG_ARGV LOOP
        allowed := allowed || jsonb_build_object(words, regexp_replace(allowed ->> words, old_name, new_name, 'g'));
    END LOOP;
    IF new_name IS NULL OR to_jsonb(NEW) <> allowed THEN
        RAISE EXCEPTION '% is append-only: UPDATE is refused', TG_TABLE_NAME USING ERRCODE = 'restrict_violation';
    END IF;
    RETURN NEW;
END $$;

DROP TRIGGER decisions_are_append_only ON tournaments_decision;
CREATE TRIGGER decisions_are_append_only BEFORE DELETE OR TRUNCATE ON tournaments_decision
FOR EACH STATEMENT EXECUTE FUNCTION tournaments_refuse_change();
CREATE TRIGGER decisions_only_lose_names BEFORE UPDATE ON tournaments_decision
FOR EACH ROW EXECUTE FUNCTION club_allow_only_erasure('summary', 'reason');

ALTER TABLE tournaments_decision
    ENABLE ALWAYS TRIGGER decisions_are_append_only,
    ENABLE ALWAYS TRIGGER decisions_only_lose_names;
"""


class Migration(migrations.Migration):
    dependencies = [
        ("club", "0001_initial"),
        ("accounts", "0003_club"),
        ("tournaments", "0002_lasting_decisions"),
    ]

    operations = [migrations.RunSQL([GUARD])]
