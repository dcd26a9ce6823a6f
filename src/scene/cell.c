#include "scene/cell.h"

/* When this many results are kept, the keeping starts afresh. */
enum { MOST_KEPT = 65536, KEPT_IN_A_BLOCK = 256 };

enum { MOST_ERRANDS = 512, WORK_STEPS = 10 };

Evaluator *evaluator_new(Pool *pool, ExpressionPolicy policy)
{
	Evaluator *evaluator = POOL_NEW(pool, Evaluator, 1);
	*evaluator = (Evaluator){.pool = pool,
	                         .policy = policy,
	                         .cells.pool = pool,
	                         .needs.pool = pool,
	                         .gauges.pool = pool,
	                         .kept.pool = pool,
	                         .path_lengths.pool = pool,
	                         .vertices.pool = pool};
	return evaluator;
}

ExpressionPolicy evaluator_policy(const Evaluator *evaluator)
{
	return evaluator->policy;
}

const char *evaluator_spent(const Evaluator *evaluator)
{
	return evaluator->spent;
}

static NOT_INLINE Cell *find_need(Evaluator *evaluator, Formula *formula, const void *subject,
                                  int part)
{
	uint64_t key = (uint64_t)(uintptr_t)subject * CELLS_OF_A_SUBJECT + (unsigned)part;
	Cell *caller = evaluator->work->cell,
	     *cell = pairs_get(&evaluator->needs, (uintptr_t)caller, key);
	if (cell)
		return cell;
	cell = pairs_get(&evaluator->cells, 0, key);
	if (!cell) {
		cell = POOL_NEW(evaluator->pool, Cell, 1);
		*cell = (Cell){formula, subject, part, .older = evaluator->newest_cell};
		evaluator->newest_cell = cell;
		pairs_put(&evaluator->cells, 0, key, cell);
	}
	POOL_APPEND(evaluator->pool, caller->needs, caller->need_count, cell);
	pairs_put(&evaluator->needs, (uintptr_t)caller, key, cell);
	return cell;
}

/* A formula mostly asks for the same things, in the same order, as it did the first time. */
Cell *evaluator_need(Evaluator *evaluator, Formula *formula, const void *subject, int part)
{
	Work *work = evaluator->work;
	Cell *expected = work->asked < work->cell->need_count ? work->cell->needs[work->asked] : NULL;
	if (!expected || expected->subject != subject || expected->part != part)
		return find_need(evaluator, formula, subject, part);
	work->asked++;
	return expected;
}

/* An expression may ask for any frame of another, which asks for others in turn. And all the
 * children of a layer peek at the same moments of it. Keeping those results makes both linear. */
static void keep(Evaluator *evaluator, const Cell *cell)
{
	if (pairs_get(&evaluator->kept, (uintptr_t)cell, bits_of(cell->latest.frame)))
		return;
	if (evaluator->kept.count == MOST_KEPT)
		pairs_drop(&evaluator->kept);
	if (evaluator->kept.count / KEPT_IN_A_BLOCK == evaluator->block_count)
		POOL_APPEND(evaluator->pool, evaluator->blocks, evaluator->block_count,
		            pool_resize(evaluator->pool, NULL, KEPT_IN_A_BLOCK, sizeof(Result)));
	size_t count = evaluator->kept.count;
	Result *copy = &evaluator->blocks[count / KEPT_IN_A_BLOCK][count % KEPT_IN_A_BLOCK];
	*copy = cell->latest;
	pairs_put(&evaluator->kept, (uintptr_t)cell, bits_of(copy->frame), copy);
}

static NOT_INLINE const Result *work_out(Evaluator *evaluator, Cell *cell, double frame)
{
	Work work = {.cell = cell, .frame = frame, .caller = evaluator->work};
	Result result = {.frame = frame};
	evaluator->work = &work;
	evaluator->depth++;
	evaluator->effort += WORK_STEPS;
	cell->formula(evaluator, cell, frame, &result);
	evaluator->depth--;
	evaluator->work = work.caller;
	result.epoch = work.epoch;
	result.traits = work.traits;
	cell->latest = result;
	cell->has_latest = !work.is_provisional;
	bool is_dear = work.stand_in || (evaluator->is_peeking && cell->part >= FIRST_PLACEMENT);
	if (cell->has_latest && is_dear) {
		cell->is_kept = true;
		keep(evaluator, cell);
	}
	return &cell->latest;
}

/* An expression has come back to one that is waiting for it. All the work since then rests on the
 * stand-in, and expression.c checks that the answer does not. NULL if this is another frame. */
static NOT_INLINE const Result *close_circle(Evaluator *evaluator, const Cell *cell, double frame)
{
	Work *waiting = evaluator->work;
	while (waiting && (waiting->cell != cell || waiting->frame != frame))
		waiting = waiting->caller;
	if (!waiting)
		return NULL;
	for (Work *work = evaluator->work; work != waiting; work = work->caller) {
		work->is_provisional = true;
		work->cell->is_circular = true;
		if (work->stand_in)
			POOL_APPEND(evaluator->pool, evaluator->circle, evaluator->circle_count, work->cell);
	}
	waiting->cell->is_circular = true;
	waiting->is_in_circle = true;
	return waiting->stand_in;
}

/* Each member of a circle goes round it for itself, or the first one asked would decide for all. */
static const Result *recall(const Evaluator *evaluator, const Cell *cell, double frame)
{
	if (cell->is_circular && evaluator->circular_runs)
		return NULL;
	if (cell->has_latest && (cell->latest.frame == frame || !(cell->latest.traits & TRAIT_VARIES)))
		return &cell->latest;
	return cell->is_kept ? pairs_get(&evaluator->kept, (uintptr_t)cell, bits_of(frame)) : NULL;
}

const Result *evaluate(Evaluator *evaluator, Cell *cell, When when)
{
	const Result *result = recall(evaluator, cell, when.frame);
	if (!result && cell->runs)
		result = close_circle(evaluator, cell, when.frame);
	if (!result)
		result = work_out(evaluator, cell, when.frame);
	evaluator_absorb(evaluator, result, when);
	return result;
}

void evaluator_remember_nothing(Evaluator *evaluator)
{
	for (Work *work = evaluator->work; work; work = work->caller)
		work->is_provisional = true;
}

bool evaluator_catch_up(Evaluator *evaluator)
{
	Errand errands[MOST_ERRANDS];
	size_t count = 0;
	bool has_caught_up = false;
	while (evaluator->put_off.cell || (count && has_caught_up)) {
		if (evaluator->put_off.cell)
			errands[count++] = evaluator->put_off;
		evaluator->put_off.cell = NULL;
		evaluator->is_too_deep = count == MOST_ERRANDS;
		Errand errand = errands[count - 1];
		work_out(evaluator, errand.cell, errand.frame);
		evaluator->is_too_deep = false;
		/* An expression that fails in a peek is not cached, so it would be put off again. */
		has_caught_up = errand.cell->has_latest;
		if (has_caught_up)
			count--;
	}
	return has_caught_up;
}

bool evaluator_settle(Evaluator *evaluator)
{
	if (!evaluator->has_refused || evaluator->policy != EXPRESSIONS_RUN_OR_IGNORED)
		return true;
	for (Cell *cell = evaluator->newest_cell; cell; cell = cell->older)
		cell->has_latest = false;
	pairs_drop(&evaluator->kept);
	evaluator->has_refused = false;
	evaluator->generation++;
	return false;
}

void evaluator_start_round(Evaluator *evaluator)
{
	evaluator->round++;
}

/* A chain of needs can be far longer than the C stack allows, so this keeps its own. */
bool cell_visit(Evaluator *evaluator, Cell *const *cells, size_t count,
                bool (*visit)(void *, const Cell *), void *context)
{
	Cell **stack = NULL;
	size_t depth = 0, capacity = 0;
	bool ok = true;
	while (ok && (count || depth)) {
		if (depth + count > capacity) {
			capacity = 2 * (depth + count);
			stack = pool_resize(evaluator->pool, stack, capacity, sizeof(Cell *));
		}
		while (count)
			stack[depth++] = cells[--count];
		Cell *cell = stack[--depth];
		if (cell->round == evaluator->round)
			continue;
		cell->round = evaluator->round;
		ok = visit(context, cell);
		cells = cell->needs;
		count = cell->need_count;
	}
	pool_drop(evaluator->pool, stack);
	return ok;
}
