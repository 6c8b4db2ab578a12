"""Works out what release 0.1.0 did not store: where its copies came from."""

from django.db import migrations

# The jobs that brought it still say whose it was. A later job could only make it private.
DELETED_IMPORTS = """
INSERT INTO study_deletedimport (match_id, owner_id, visibility)
SELECT m.id, min(job.owner_id), CASE
    WHEN bool_or(job.visibility = 'private') THEN 'private'
    ELSE coalesce((array_agg(job.visibility ORDER BY job.created_at))[1], 'unlisted') END
FROM records_match AS m
LEFT JOIN study_importedgame AS game ON game.match_id = m.id
LEFT JOIN study_import AS job ON job.id = game.job_id
WHERE m.fingerprint <> '' AND m.creator_id IS NULL
GROUP BY m.id
"""

# JSON keeps a match's hashes, and PGN names it in a tag.
ORIGINALS = """
CREATE TEMPORARY TABLE originals AS
SELECT DISTINCT ON (found.match_id) found.match_id, original.id AS original_id, original.visibility,
    coalesce(copy.creator_id, deleted.owner_id) AS owner_id
FROM (
    SELECT one.match_id, other.match_id AS original_id
    FROM records_event AS one
    JOIN records_event AS other ON other.seq = 1 AND other.hash = one.hash
    JOIN records_match AS played ON played.id = other.match_id AND played.fingerprint = ''
    WHERE one.seq = 1
    UNION ALL
    SELECT id, substring(tags::text FROM '\\["Site", "Yonder, match (\\w+)"\\]') FROM records_match
    WHERE tags IS NOT NULL
) AS found
JOIN records_match AS copy ON copy.id = found.match_id AND copy.fingerprint <> ''
JOIN records_match AS original ON original.id = found.original_id AND original.fingerprint = ''
LEFT JOIN study_deletedimport AS deleted ON deleted.match_id = copy.id
"""

COPIED_MATCHES = """
INSERT INTO study_copiedmatch (match_id, original_id)
SELECT match_id, original_id FROM originals WHERE visibility <> 'public'
"""

# A match that only the importer played was theirs to show.
NARROWING = """
UPDATE {table} AS copy SET visibility = originals.visibility FROM originals
WHERE originals.match_id = copy.{key} AND copy.visibility <> 'private' AND originals.visibility <> 'public'
AND EXISTS (
    SELECT FROM records_seat WHERE match_id = originals.original_id AND bot IS NULL
    AND user_id IS DISTINCT FROM originals.owner_id
)
"""

PRIVATE_NOTES_IN_PGN = """
UPDATE study_note AS copy SET visibility = 'private'
FROM originals JOIN study_note AS note ON note.match_id = originals.original_id
WHERE copy.match_id = originals.match_id AND copy.text <> '' AND copy.text = btrim(note.text)
AND note.visibility <> 'public' AND (note.author_id = originals.owner_id OR originals.owner_id = ANY (note.shared_with))
"""

# A chapter's note is a copy of the oldest that says the same at the same place under the same name,
# if that one is on the match itself, or is someone else's in another study.
SOURCES = """
WITH notes AS (
    SELECT note.id, note.author_id, chapter.study_id,
        first_value(note.id) OVER alike AS first_id,
        first_value(note.author_id) OVER alike AS first_author_id,
        first_value(chapter.study_id) OVER alike AS first_study_id
    FROM study_note AS note
    LEFT JOIN study_chapter AS chapter ON chapter.id = note.chapter_id
    LEFT JOIN accounts_user AS author ON author.id = note.author_id
    WHERE note.match_id IN (SELECT match_id FROM study_chapter)
    WINDOW alike AS (
        PARTITION BY note.match_id, note.seq, note.ply, note.moves, note.text, note.glyphs, note.marks,
            coalesce(nullif(note.credit, ''), author.username)
        ORDER BY note.id
    )
)
UPDATE study_note SET source_id = notes.first_id FROM notes
WHERE study_note.id = notes.id AND notes.study_id IS NOT NULL
AND (first_study_id IS NULL OR (first_study_id <> study_id AND first_author_id <> notes.author_id))
"""

GAMES_ADDED = """
UPDATE study_import AS job
SET added = greatest(0, (SELECT count(*) FROM study_importedgame WHERE job_id = job.id) - duplicates)
"""


class Migration(migrations.Migration):
    dependencies = [("study", "0003_plain_comments")]

    operations = [
        migrations.RunSQL(
            [
                DELETED_IMPORTS,
                ORIGINALS,
                COPIED_MATCHES,
                NARROWING.format(table="records_match", key="id"),
                NARROWING.format(table="study_deletedimport", key="match_id"),
                PRIVATE_NOTES_IN_PGN,
                "DROP TABLE originals",
                SOURCES,
                GAMES_ADDED,
            ],
            migrations.RunSQL.noop,
        )
    ]
