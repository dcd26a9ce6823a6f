#include "scene/cell.h"

/* Enough for both ends of a step and the search for a jump between them, so that all the children
 * of a layer share that work too. */
enum { RING_RESULTS = 12 };

Evaluator *evaluator_new(Pool *pool, ExpressionPolicy policy)
{
	Evaluator *evaluator = POOL_NEW(pool, Evaluator, 1);
	*evaluator = (Evaluator){.pool = pool,
	                         .policy = policy,
	                         .cells.pool = pool,
	                         .needs.pool = pool,
	                         .gauges.pool = pool};
	return evaluator;
}

ExpressionPolicy evaluator_policy(const Evaluator *evaluator)
{
	return evaluator->policy;
}

static NOT_INLINE Cell *add_need(Evaluator *evaluator, const void *subject, Aspect aspect,
                                 uint64_t key)
{
	Cell *caller = evaluator->work->cell, *cell = pairs_get(&evaluator->cells, 0, key);
	if (!cell) {
		cell = POOL_NEW(evaluator->pool, Cell, 1);
		*cell = (Cell){.subject = subject, .aspect = aspect};
		pairs_put(&evaluator->cells, 0, key, cell);
	}
	POOL_APPEND(evaluator->pool, caller->needs, caller->need_count, cell);
	pairs_put(&evaluator->needs, (uintptr_t)caller, key, cell);
	return cell;
}

static Cell *needed_cell(Evaluator *evaluator, const void *subject, Aspect aspect)
{
	Work *work = evaluator->work;
	/* A formula mostly asks for the same things, in the same order, as it did the first time. */
	if (work->asked < work->cell->need_count) {
		Cell *expected = work->cell->needs[work->asked];
		if (expected->subject == subject && expected->aspect == aspect) {
			work->asked++;
			return expected;
		}
	}
	uint64_t key = (uint64_t)(uintptr_t)subject * ASPECTS + aspect;
	Cell *cell = pairs_get(&evaluator->needs, (uintptr_t)work->cell, key);
	return cell ? cell : add_need(evaluator, subject, aspect, key);
}

void evaluator_need(Evaluator *evaluator, const Layer *layer, Aspect aspect)
{
	needed_cell(evaluator, layer, aspect);
}

static const Result *recall(const Cell *cell, double frame)
{
	if (!cell->result_count)
		return NULL;
	const Result *newest = &cell->results[cell->newest];
	if (newest->frame == frame || !(newest->traits & TRAIT_VARIES))
		return newest;
	for (unsigned i = 0; i < cell->result_count; i++)
		if (cell->results[i].frame == frame)
			return &cell->results[i];
	return NULL;
}

static const Result *remember(Evaluator *evaluator, Cell *cell, const Result *result)
{
	if (!cell->results || (cell->result_count == 1 && !cell->has_ring)) {
		cell->has_ring = cell->results != NULL;
		cell->results = pool_resize(evaluator->pool, cell->results,
		                            cell->has_ring ? RING_RESULTS : 1, sizeof(Result));
	}
	if (cell->result_count < RING_RESULTS)
		cell->newest = cell->result_count++;
	else
		cell->newest = (cell->newest + 1) % RING_RESULTS;
	cell->results[cell->newest] = *result;
	return &cell->results[cell->newest];
}

static NOT_INLINE const Result *work_out(Evaluator *evaluator, Formula *formula, Cell *cell,
                                         double frame)
{
	Work work = {.cell = cell, .frame = frame, .caller = evaluator->work};
	Result result = {.frame = frame};
	evaluator->work = &work;
	formula(evaluator, cell, frame, &result);
	evaluator->work = work.caller;
	result.epoch = work.epoch;
	result.traits = work.traits;
	return remember(evaluator, cell, &result);
}

const Result *evaluate(Evaluator *evaluator, Formula *formula, const void *subject, Aspect aspect,
                       double frame)
{
	Cell *cell = needed_cell(evaluator, subject, aspect);
	const Result *result = recall(cell, frame);
	if (!result)
		result = work_out(evaluator, formula, cell, frame);
	evaluator->work->traits |= result->traits;
	evaluator_mix_epoch(evaluator, result->epoch);
	return result;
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
