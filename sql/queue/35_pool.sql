-- The pool: how many pairs are being compared and how much memory they may need.
--
-- A direct diff is one transaction, so nothing it writes can be seen in time. Its place is
-- therefore kept in advisory locks, which all can see at once and which die with their backend.

-- The first half of a two-part advisory key. The numbers begin with "RL" in ASCII.
CREATE OR REPLACE FUNCTION redline_private.lock_class(purpose text) RETURNS integer
LANGUAGE sql IMMUTABLE AS $$
    SELECT x'524c0000'::integer
        + array_position(ARRAY['gate', 'member', 'memory', 'claim', 'lease', 'cancel', 'access'], purpose)
$$;

-- A backend is in the pool while it holds two locks. The 'memory' lock's key is its megabytes; it
-- lasts until leave_pool, so that an open transaction keeps no place. The 'member' lock goes with
-- the transaction, so that an error keeps none either.
--
-- One that waits for a document is not counted as working: its holder may be waiting for the pool.
CREATE OR REPLACE FUNCTION redline_private.pool_load(OUT working integer, OUT megabytes bigint)
LANGUAGE plpgsql AS $$
DECLARE
    member oid := redline_private.lock_class('member');
    memory oid := redline_private.lock_class('memory');
    here oid := (SELECT d.oid FROM pg_database AS d WHERE d.datname = current_database());
BEGIN
    SELECT count(*) FILTER (WHERE NOT is_waiting), coalesce(sum(held), 0) INTO working, megabytes
    FROM (
        SELECT max(objid::bigint) FILTER (WHERE classid = memory) AS held,
               bool_or(NOT granted) AS is_waiting
        FROM pg_locks
        WHERE classid IN (member, memory) AND objsubid = 2 AND database = here
            OR locktype IN ('transactionid', 'tuple') AND NOT granted
        GROUP BY pid HAVING bool_or(classid = member) AND bool_or(classid = memory)
    ) AS members;
END $$;

CREATE OR REPLACE FUNCTION redline_private.leave_pool(megabytes integer) RETURNS void
LANGUAGE plpgsql AS $$
BEGIN
    PERFORM pg_advisory_unlock_shared(redline_private.lock_class('memory'), megabytes);
END $$;

-- Waits for room, first come first served. Gives NULL once in, and else why there was none.
-- A worker names its job, and stops waiting if that is cancelled.
CREATE OR REPLACE FUNCTION redline_private.enter_pool(megabytes integer, job bigint DEFAULT NULL)
RETURNS text LANGUAGE plpgsql AS $$
DECLARE
    memory integer := redline_private.lock_class('memory');
    patience bigint := redline_private.setting('max_wait_seconds');
    deadline timestamptz := clock_timestamp() + patience * interval '1 second';
    pool record;
    refusal text;
BEGIN
    -- What an earlier error left behind.
    PERFORM redline_private.leave_pool(objid::integer) FROM pg_locks
    WHERE pid = pg_backend_pid() AND classid = memory::oid AND objsubid = 2;
    PERFORM pg_advisory_xact_lock_shared(redline_private.lock_class('member'), 0);
    BEGIN
        PERFORM set_config('lock_timeout', least(1000 + patience * 1000, 2147483647)::text, true);
        PERFORM pg_advisory_xact_lock(redline_private.lock_class('gate'), 0);
        LOOP
            pool := redline_private.pool_load();
            refusal := redline_private.pool_refusal(pool.working, pool.megabytes, megabytes);
            EXIT WHEN refusal IS NULL OR clock_timestamp() >= deadline;
            EXIT WHEN job IS NOT NULL AND NOT EXISTS (SELECT FROM redline_private.jobs WHERE job_id = job);
            PERFORM pg_sleep(0.005);
        END LOOP;
        IF refusal IS NULL THEN
            PERFORM pg_advisory_lock_shared(memory, megabytes);
        END IF;
        RAISE SQLSTATE 'RL100';  -- Rolling back opens the gate and restores lock_timeout.
    EXCEPTION
        WHEN SQLSTATE 'RL100' THEN NULL;
        WHEN lock_not_available THEN refusal := 'others were waiting before it';
    END;
    RETURN format('found no room in the pool within %s s (max_wait_seconds): ', patience) || refusal;
END $$;

CREATE OR REPLACE FUNCTION redline_private.pool_refusal(working integer, used bigint, wanted integer)
RETURNS text LANGUAGE plpgsql STABLE AS $$
DECLARE
    most_pairs bigint := redline_private.setting('max_concurrent_diffs');
    most_memory bigint := redline_private.setting('max_pool_megabytes');
BEGIN
    IF working >= most_pairs THEN
        RETURN format('the limit is %s at a time (max_concurrent_diffs)', most_pairs);
    ELSIF used + wanted > most_memory THEN
        RETURN format('it may need %s MB, and %s of %s are taken (max_pool_megabytes)',
                      wanted, used, most_memory);
    END IF;
    RETURN NULL;
END $$;
