#include "bake/baker.h"
#include "bake/rig/rig.h"

bool bake_moves(Pool *pool, Selections *selections, const BakeOptions *options,
                Evaluator *evaluator, Motion *motion, Diag *diag)
{
	Baker baker = {pool, diag, options, evaluator, motion};
	*motion = (Motion){0};
	if (!guess_between_keys(&baker, selections) ||
	    (!selections->is_rig && !unwrap_angles(&baker, selections)))
		return false;
	Rig *rig = selections->is_rig ? assemble_rig(&baker, selections) : NULL;
	if ((selections->is_rig && !rig) || !cut_moves(&baker, selections))
		return false;
	sample_moves(&baker);
	if (!add_events(&baker))
		return false;
	if (rig)
		return bake_rig(&baker, rig);
	return edit_points(&baker) && edit_mappings(&baker) && edit_loops(&baker) &&
	       edit_settings(&baker) && add_heading(&baker);
}
