// Finding where a layer reaches furthest past the page.
#include "sheet/findings.h"

bool lm_find_overhang(lm_findings_list *found, const limn_outline *outline, lm_box page) {
    const limn_measures *m = &outline->measures;
    const double beyond[] = {page.x0 - m->x0, m->x1 - page.x1, page.y0 - m->y0, m->y1 - page.y1};
    size_t side = 0;
    for (size_t i = 1; i < LM_COUNT(beyond); i++)
        if (beyond[i] > beyond[side]) side = i;
    if (beyond[side] <= m->tolerance) return true;
    // The point that is nearest to a far one is the furthest out.
    double far = (side % 2 ? 1e6 : -1e6) * (m->x1 - m->x0 + m->y1 - m->y0);
    limn_nearest at = limn_outline_nearest(outline, m->centroid_x + (side < 2 ? far : 0),
                                           m->centroid_y + (side < 2 ? 0 : far));
    return LM_PUSH(*found, (limn_finding){LIMN_FINDING_OUTSIDE_PAGE, at.x, at.y, beyond[side]});
}
