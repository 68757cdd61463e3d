-- Every fixture had an entry, and new entries wait in a list that each look-up reads whole. Only the replayed need one.
DROP INDEX "fixtures_earlier_matches_idx";

CREATE INDEX "fixtures_replayed_idx" ON "fixtures" USING GIN ("earlier_matches") WHERE (cardinality(earlier_matches) > 0);
