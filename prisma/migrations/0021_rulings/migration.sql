ALTER TABLE "matches" ADD COLUMN "forfeited_by" SMALLINT, ADD COLUMN "ruling" JSONB;

-- In singles it can only have been the loser.
UPDATE matches SET forfeited_by = seat FROM actions
WHERE setup->>'seats' = '4' AND (match_id, actions.seq) = (matches.id, matches.seq) AND type = 'forfeit';

UPDATE matches SET rev = rev + 1, ruling = jsonb_build_object(
  'cause', CASE
    WHEN decided_by = 'resigned' THEN 'left-early'
    WHEN decided_by = 'walkover' AND status = 'over' THEN 'withdrew'
    ELSE decided_by END,
  'winner', (winner_id = second_id)::int)
FROM fixtures WHERE match_id = matches.id AND winner_id IS NOT NULL AND status IN ('over', 'cancelled')
  AND (decided_by IN ('awarded', 'walkover') OR (decided_by, status) IN (('finish-by', 'over'), ('resigned', 'cancelled')) AND ending <> 'voided');
