#include "scene/cell.h"

/* Enough for both ends of a step and the search for a jump between them, so that all the children
 * of a layer share that work too. */
enum { RING_RESULTS = 12 };

enum { WORK_STEPS = 10, DEEPEST_BIT = 63 };

Evaluator *evaluator_new(Pool *pool, ExpressionPolicy policy)
{
	Evaluator *evaluator = POOL_NEW(pool, Evaluator, 1);
	*evaluator = (Evaluator){.pool = pool,
	                         .policy = policy,
	                         .cells.pool = pool,
	                         .needs.pool = pool,
	                         .gauges.pool = pool,
	                         .kept.pool = pool};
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
		*cell = (Cell){.subject = subject, .aspect = aspect, .older = evaluator->newest_cell};
		evaluator->newest_cell = cell;
		pairs_put(&evaluator->cells, 0, key, cell);
	}
	POOL_APPEND(evaluator->pool, caller->needs, caller->need_count, cell);
	pairs_put(&evaluator->needs, (uintptr_t)caller, key, cell);
	return cell;
}

Cell *evaluator_need(Evaluator *evaluator, const void *subject, Aspect aspect)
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

static bool serves(const Result *result, double frame)
{
	return result->frame == frame || !(result->traits & TRAIT_VARIES);
}

static const Result *recall(const Evaluator *evaluator, const Cell *cell, double frame)
{
	if (evaluator->placer && cell->aspect >= ASPECT_AXES)
		return NULL;
	if (cell->result_count && serves(&cell->results[cell->newest], frame))
		return &cell->results[cell->newest];
	if (cell->has_provisional && serves(cell->provisional, frame))
		return cell->provisional;
	if (cell->has_run)
		return pairs_get(&evaluator->kept, (uintptr_t)cell, bits_of(frame));
	for (unsigned i = 0; i < cell->result_count; i++)
		if (cell->results[i].frame == frame)
			return &cell->results[i];
	return NULL;
}

static const Result *remember_for_now(Evaluator *evaluator, Cell *cell, const Result *result)
{
	if (!cell->provisional)
		cell->provisional = POOL_NEW(evaluator->pool, Result, 1);
	if (!cell->has_provisional)
		POOL_APPEND(evaluator->pool, evaluator->provisionals, evaluator->provisional_count, cell);
	cell->has_provisional = true;
	*cell->provisional = *result;
	return cell->provisional;
}

void evaluator_drop_provisional(Evaluator *evaluator, uint64_t assumes)
{
	size_t count = 0;
	for (size_t i = 0; i < evaluator->provisional_count; i++) {
		Cell *cell = evaluator->provisionals[i];
		cell->has_provisional = !(cell->provisional->assumes & assumes);
		if (cell->has_provisional)
			evaluator->provisionals[count++] = cell;
	}
	evaluator->effort += evaluator->provisional_count / WORK_STEPS;
	evaluator->provisional_count = count;
}

static void keep(Evaluator *evaluator, const Cell *cell, const Result *result)
{
	if (evaluator->kept.count == (size_t)KEPT_BLOCKS * KEPT_IN_A_BLOCK)
		pairs_drop(&evaluator->kept);
	size_t count = evaluator->kept.count;
	Result **block = &evaluator->kept_blocks[count / KEPT_IN_A_BLOCK];
	if (!*block)
		*block = pool_resize(evaluator->pool, NULL, KEPT_IN_A_BLOCK, sizeof(Result));
	Result *copy = &(*block)[count % KEPT_IN_A_BLOCK];
	*copy = *result;
	/* A frame that is kept already would not add to the count, so its place would serve twice. */
	if (!pairs_get(&evaluator->kept, (uintptr_t)cell, bits_of(result->frame)))
		pairs_put(&evaluator->kept, (uintptr_t)cell, bits_of(result->frame), copy);
}

static const Result *remember(Evaluator *evaluator, Cell *cell, const Result *result)
{
	if (result->assumes)
		return remember_for_now(evaluator, cell, result);
	if (!cell->results)
		cell->results = pool_resize(evaluator->pool, NULL, 1, sizeof(Result));
	if (cell->has_run) {
		keep(evaluator, cell, result);
		cell->result_count = 0;
	} else if (cell->result_count == 1 && !cell->has_ring) {
		cell->has_ring = true;
		cell->results = pool_resize(evaluator->pool, cell->results, RING_RESULTS, sizeof(Result));
	}
	if (cell->result_count < RING_RESULTS)
		cell->newest = cell->result_count++;
	else
		cell->newest = (cell->newest + 1) % RING_RESULTS;
	cell->results[cell->newest] = *result;
	return &cell->results[cell->newest];
}

static void work_out(Evaluator *evaluator, Formula *formula, Work *work, Result *result)
{
	*result = (Result){.frame = work->frame};
	work->caller = evaluator->work;
	evaluator->work = work;
	evaluator->depth++;
	evaluator->effort += WORK_STEPS;
	formula(evaluator, work->cell, work->frame, result);
	evaluator->depth--;
	evaluator->work = work->caller;
	result->epoch = work->epoch;
	result->traits = work->traits;
	result->assumes = work->assumes;
}

static NOT_INLINE const Result *work_out_and_remember(Evaluator *evaluator, Formula *formula,
                                                      Cell *cell, double frame)
{
	Work work = {.cell = cell, .frame = frame};
	Result result;
	work_out(evaluator, formula, &work, &result);
	return remember(evaluator, cell, &result);
}

static uint64_t bit_of(unsigned nesting)
{
	return (uint64_t)1 << (nesting < DEEPEST_BIT ? nesting : DEEPEST_BIT);
}

void evaluator_begin_run(Evaluator *evaluator)
{
	Work *work = evaluator->work;
	work->nesting = ++evaluator->nesting;
	work->cell->runs++;
	work->cell->has_run = true;
}

void evaluator_end_run(Evaluator *evaluator)
{
	Work *work = evaluator->work;
	evaluator_drop_provisional(evaluator, bit_of(work->nesting));
	if (work->nesting <= DEEPEST_BIT)
		work->assumes &= ~bit_of(work->nesting);
	work->cell->runs--;
	evaluator->nesting--;
}

static bool is_rotation(const Cell *lane)
{
	const Property *property = lane->subject;
	return property->original == &property->layer->properties[LAYER_ROTATION];
}

/* If the cell's expression is running, and may not run again now, this gives its keys instead.
 *
 * That is so in its own expression. Between several it is a circle, with one exception. In inverse
 * kinematics each bone's Rotation measures the limb with toWorld, which needs the other's Rotation.
 * A length is the same at any angle, so the keys serve there too. */
static NOT_INLINE const Result *take_keys_instead(Evaluator *evaluator, Formula *formula,
                                                  Cell *cell, double frame)
{
	Work *innermost = NULL, *own = evaluator->work;
	bool passes_a_place = false;
	for (; own; own = own->caller) {
		if (own->nesting && !innermost)
			innermost = own;
		if (own->nesting && own->cell == cell && (own == innermost || own->frame == frame))
			break;
		passes_a_place = passes_a_place || own->cell->aspect >= ASPECT_AXES;
	}
	if (!own)
		return NULL;
	if (own != innermost &&
	    !(passes_a_place && (is_rotation(cell) || is_rotation(innermost->cell))))
		innermost->circle = cell->subject;
	Work work = {.cell = cell, .frame = frame, .takes_keys = true, .assumes = bit_of(own->nesting)};
	work_out(evaluator, formula, &work, &evaluator->of_keys);
	return &evaluator->of_keys;
}

const Result *evaluate(Evaluator *evaluator, Formula *formula, const void *subject, Aspect aspect,
                       double frame)
{
	Cell *cell = evaluator_need(evaluator, subject, aspect);
	const Result *result = cell->runs ? take_keys_instead(evaluator, formula, cell, frame) : NULL;
	if (!result)
		result = recall(evaluator, cell, frame);
	if (!result)
		result = work_out_and_remember(evaluator, formula, cell, frame);
	evaluator->work->traits |= result->traits;
	evaluator->work->assumes |= result->assumes;
	evaluator_mix_epoch(evaluator, result->epoch);
	return result;
}

bool evaluator_settle(Evaluator *evaluator)
{
	if (!evaluator->has_refused || evaluator->policy != EXPRESSIONS_RUN_OR_IGNORED)
		return true;
	for (Cell *cell = evaluator->newest_cell; cell; cell = cell->older)
		cell->result_count = 0;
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
