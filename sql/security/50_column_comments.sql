-- A column name that means the same in several views is described once; an entry of the form
-- view.column outranks it. In a view that describes its own columns, this only fills the gaps.

DO $$
DECLARE
    target record;
BEGIN
    FOR target IN
        WITH glossary (name, meaning) AS (VALUES
            ('tenant', 'The tenant that owns the document.'),
            ('document', 'The document''s name. A pair belongs to the document of its after side.'),
            ('document_id', 'The document''s id.'),
            ('proceeding', 'The docket or matter that the document is part of, if any.'),
            ('documents.created_at', 'When the document was first stored.'),
            ('version_count', 'How many versions it has, not counting withdrawn ones.'),
            ('latest_version', 'The id of the last version in its history.'),
            ('audit_count', 'The sequence number of its last audit row.'),
            ('chain_head', 'The chain hash of its last audit row. Keep it elsewhere and pass it to redline.verify.'),

            ('version_id', 'The version''s id.'),
            ('label', 'The name given to the version at ingest, if any.'),
            ('position', 'Its place in the history, from 1: by filing date, else day of ingest, then arrival. NULL once withdrawn.'),
            ('previous_version', 'The id of the version that now precedes it.'),
            ('filed_on', 'The filing date given at ingest, if any.'),
            ('ingested_at', 'When it was stored.'),
            ('characters', 'The length of its body in code points.'),
            ('passage_count', 'How many passages it has.'),
            ('page_count', 'How many pages it has; 1 for text without page breaks.'),
            ('body_sha256', 'The SHA-256 of its body in UTF-8.'),
            ('file_name', 'The file that it was read from, if any.'),
            ('file_sha256', 'The SHA-256 of that file.'),
            ('reader', 'The reader that turned the file into text.'),
            ('warnings', 'What the reader warned of, a line each.'),
            ('metadata', 'The JSON given at ingest, if any.'),
            ('withdrawn_at', 'When it was taken out of the history, if it was.'),
            ('withdrawn_reason', 'Why it was taken out.'),

            ('passages.ordinal', 'The passage''s place in its version, from 1.'),
            ('start_offset', 'Where it starts in the body, in code points from 0.'),
            ('end_offset', 'Where it ends in the body, exclusive.'),
            ('passages.page', 'The page that it starts on, from 1.'),
            ('section', 'The path of the headings above it.'),
            ('text', 'Its verbatim text, with the separator that follows it.'),
            ('norm_hash', 'A hash that is equal for passages that differ only in wrapping, typography and page furniture.'),

            ('pair_id', 'The id of the comparison, in redline.pairs.'),
            ('before_version', 'The id of the version compared from.'),
            ('after_version', 'The id of the version compared to.'),
            ('status', 'queued, running, done, refused, failed or cancelled.'),
            ('reason', 'Why the pair was not compared, or why its result is degraded.'),
            ('change_count', 'How many changes it has. NULL, not 0, unless it is done.'),
            ('degraded', 'Whether a work budget ran out, so that some changes are marked more coarsely.'),
            ('engine_version', 'The version of the engine that computed the result.'),
            ('revision', '1, and one more for each rediff of the same two versions.'),
            ('is_current', 'False once a rediff supersedes the pair or one of its versions is withdrawn.'),
            ('consecutive', 'Whether the pair''s versions are now neighbours in the history.'),
            ('version_date', 'The after version''s filing date, else its day of ingest in UTC.'),
            ('pairs.created_at', 'When the pair was first queued or compared.'),
            ('finished_at', 'When the pair reached its present status; NULL while queued or running.'),

            ('change_id', 'The change''s id, CHG-{before}-{after}-{ordinal}, ending in -r2 and so on after a rediff.'),
            ('fingerprint', 'A hash of the change''s kind and texts, the same in any database and revision.'),
            ('changes.ordinal', 'The change''s place in its pair, from 1.'),
            ('changes.kind', 'added, removed, modified or moved.'),
            ('category', 'figure, obligation, reference, wording, renumbering, punctuation, spacing, contents, furniture, layout or ocr.'),
            ('confidence', 'The share of a paired passage''s characters that match, from 0 to 1.'),
            ('low_confidence', 'Whether confidence is 0.5 or less.'),
            ('before_start', 'Where it starts in the before body, in code points from 0.'),
            ('before_end', 'Where it ends in the before body, exclusive.'),
            ('before_page', 'Its page in the before version, from 1.'),
            ('before_line', 'Its printed line number in the before version, if lines are numbered.'),
            ('before_text', 'The verbatim slice of the before body; NULL for an added passage.'),
            ('after_start', 'Where it starts in the after body, in code points from 0.'),
            ('after_end', 'Where it ends in the after body, exclusive.'),
            ('after_page', 'Its page in the after version, from 1.'),
            ('after_line', 'Its printed line number in the after version, if lines are numbered.'),
            ('after_text', 'The verbatim slice of the after body; NULL for a removed passage.'),
            ('fold', 'Why reports fold the change, such as repeated or renumbering; NULL if it is shown.'),
            ('before_words', 'before_text on one line and without page furniture.'),
            ('after_words', 'after_text on one line and without page furniture.'),
            ('pages', 'The pages on which a change of furniture is made, if there are several.'),
            ('note_label', 'The number of the footnote or endnote that it is in, if any.'),
            ('updated_at', 'When anything in this row last changed. A cursor for incremental loads.'),
            ('markup_change_count', 'How many markup changes it has. NULL if markup could not be compared.'),

            ('change_ordinal', 'The place of its change in the pair, from 1.'),
            ('ordinal', 'Its place within its change, from 1.'),
            ('removed', 'The verbatim text taken out; empty for a pure insertion.'),
            ('inserted', 'The verbatim text put in; empty for a pure removal.'),
            ('removed_words', 'The text taken out, on one line and without page furniture.'),
            ('inserted_words', 'The text put in, on one line and without page furniture.'),
            ('recurring_edits.removed', 'The words taken out each time.'),
            ('recurring_edits.inserted', 'The words put in each time.'),
            ('occurrences', 'How many times the pair has this edit.'),
            ('first_change_id', 'The first change that has it.'),

            ('edit_ordinal', 'The place, within the change, of the first edit that touches the figure; NULL in a passage added or removed whole.'),
            ('figure_changes.kind', 'amount, percentage, duration, date or number.'),
            ('row_label', 'The label of the table row that it is in, with its group, if any.'),
            ('old_text', 'The figure as the before version prints it; NULL if it is new.'),
            ('new_text', 'The figure as the after version prints it; NULL if it is gone.'),
            ('old_value', 'The old figure as a number; NULL for a date or if it is ambiguous.'),
            ('new_value', 'The new figure as a number; NULL for a date or if it is ambiguous.'),
            ('old_date', 'The old figure, if it is a date.'),
            ('new_date', 'The new figure, if it is a date.'),
            ('difference', 'New less old, in days for dates; NULL if the units differ.'),
            ('unit', 'The figure''s currency or unit, if it has one.'),
            ('figure_changes.page', 'Its page in the after version, from 1; for a removed passage, in the before version.'),
            ('line', 'Its printed line number in the after version, if lines are numbered.'),
            ('column_label', 'The header of its table column, if any.'),
            ('before_column_label', 'The header of its column in the before version.'),
            ('table_label', 'The caption, sheet or heading of its table, if any.'),
            ('percent', 'The difference as a percentage of the old value''s size; NULL if that is zero or unknown.'),

            ('markup_changes.ordinal', 'Its place among the pair''s markup changes, from 1.'),
            ('attribute', 'What differs, such as link, bold, size, picture, comment, hidden or formula.'),
            ('markup_changes.old_value', 'The attribute''s value before; NULL if it had none.'),
            ('markup_changes.new_value', 'The attribute''s value after; NULL if it has none.'),
            ('markup_changes.text', 'The words that it applies to, shortened.'),
            ('markup_changes.occurrences', 'How many places it stands for. The offsets are those of the first.'),

            ('table_changes.ordinal', 'Its place among the pair''s table changes, from 1.'),
            ('table_changes.kind', 'The event, such as column_added, column_renamed or rows_reordered.'),
            ('before_label', 'What a renamed column or table was called.'),
            ('description', 'The event in one sentence.'),

            ('rank', 'Its place in the pair''s summary, from 1, the most consequential first.'),
            ('topic', 'The kind of item, such as figure, obligation, provision or recurring.'),
            ('key_changes.reason', 'Why it matters, in a few words.'),
            ('key_changes.removed', 'The words taken out, shortened.'),
            ('key_changes.inserted', 'The words put in, shortened.'),
            ('lead', 'The words before the edit at its first place; for a cell, its row and column.'),
            ('trail', 'The words after the edit at its first place.'),
            ('key_changes.occurrences', 'How many places it stands for.'),
            ('key_changes.page', 'The page of its first place, from 1.'),
            ('change_ids', 'The changes that it stands for.'),

            ('provision_changes.ordinal', 'Its place among the pair''s provision changes, from 1.'),
            ('provision_changes.kind', 'new, dropped, amended, retitled, renumbered or moved.'),
            ('provision_changes.section', 'Its heading path in the after version.'),
            ('before_section', 'Its heading path in the before version.'),
            ('title', 'Its own heading in the after version.'),
            ('before_title', 'Its own heading in the before version.'),
            ('depth', 'How deep it lies in the outline.'),

            ('definition_changes.ordinal', 'Its place among the pair''s definition changes, from 1.'),
            ('definition_changes.kind', 'new, dropped or amended.'),
            ('term', 'The defined term.'),
            ('use_count', 'How often the document uses the term.'),
            ('sections', 'The sections that use it.'),

            ('sequence', 'The row''s place in its document''s chain, from 1.'),
            ('event', 'What happened: ingest, change, a pair''s new status, review, withdraw, purge and so on.'),
            ('actor', 'The role that did it; "login as role" after SET ROLE, "account as postgres" on the embedded server.'),
            ('at', 'When it was recorded.'),
            ('detail', 'The particulars of the event.'),
            ('content_hash', 'The SHA-256 that vouches for the version or change that the row records.'),
            ('chain_hash', 'The SHA-256 of this row and the chain hash before it.')
        )
        SELECT relname, attname, coalesce(own.meaning, shared.meaning) AS meaning
        FROM pg_class JOIN pg_attribute ON attrelid = oid
        LEFT JOIN glossary AS own ON own.name = relname || '.' || attname
        LEFT JOIN glossary AS shared ON shared.name = attname
        WHERE relnamespace = 'redline'::regnamespace AND num_nonnulls(own.name, shared.name) > 0
            AND relkind = 'v' AND (col_description(oid, attnum) IS NULL OR relname IN (
                'documents', 'versions', 'passages', 'pairs', 'changes', 'edits', 'recurring_edits',
                'figure_changes', 'audit_log', 'markup_changes', 'table_changes', 'key_changes',
                'provision_changes', 'definition_changes'))
    LOOP
        EXECUTE format('COMMENT ON COLUMN redline.%I.%I IS %L',
                       target.relname, target.attname, target.meaning);
    END LOOP;
END
$$;
