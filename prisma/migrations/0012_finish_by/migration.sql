ALTER TABLE matches ADD COLUMN finish_by TIMESTAMPTZ(3);

UPDATE matches SET finish_by = to_timestamp((competitions.finish_by->>(fixtures.round - 1))::float8 / 1000)
FROM fixtures JOIN competitions ON competitions.id = competition_id
WHERE match_id = matches.id AND matches.status = 'playing';

ALTER TABLE fixtures ADD COLUMN earlier_matches UUID[] DEFAULT ARRAY[]::UUID[];

-- It was left over from a fixture's earlier match.
UPDATE fixtures SET counted_to = NULL FROM matches WHERE matches.id = match_id AND counted_to <= matches.created_at;
