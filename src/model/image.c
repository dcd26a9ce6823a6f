#include "model/image.h"

Image footage_image(Pool *pool, const Footage *footage, size_t i)
{
	if (footage->images)
		return footage->images[i];
	const char *name = pool_printf(pool, "%s%0*llu%s", footage->prefix, footage->digits,
	                               (unsigned long long)footage->first_number + i, footage->suffix);
	return (Image){name, pool_printf(pool, "%s/%s", footage->folder, name), NULL};
}
