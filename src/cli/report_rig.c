/* --report: how far a rig strays between its frames. */
#include "cli/report_rig.h"

#include "model/rig.h"

/* Further than this, a joint visibly comes apart. */
static const double LARGE_PIXELS = 2;

void report_stray(Buffer *out, const Table *table, size_t move)
{
	const Rig *rig = table->motion.rig;
	if (!rig || !rig->strays)
		return;
	const Stray *stray = &rig->strays[move];
	buffer_printf(out, "  %-26s%.3g", "more between frames", stray->pixels);
	if (stray->layer)
		buffer_printf(out, ", in %s after frame %zu", stray->layer->id, stray->step);
	if (stray->pixels > LARGE_PIXELS)
		buffer_printf(out, "; use %sa higher --fps", stray->lost_parent ? "--bones, or " : "");
	buffer_put(out, '\n');
}
