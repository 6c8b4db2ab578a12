from django.db import migrations

GUARD = """
CREATE FUNCTION tournaments_refuse_change() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    RAISE EXCEPTION 'decisions are append-only: % is refused', TG_OP USING ERRCODE = 'restrict_violation';
END $$;

CREATE TRIGGER decisions_are_append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON tournaments_decision
FOR EACH STATEMENT EXECUTE FUNCTION tournaments_refuse_change();

ALTER TABLE tournaments_decision ENABLE ALWAYS TRIGGER decisions_are_append_only;
"""


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0001_initial")]

    operations = [migrations.RunSQL([GUARD], "DROP FUNCTION tournaments_refuse_change CASCADE")]
