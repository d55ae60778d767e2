/* The pixels of what the compositor shows. They are drawn only when someone asks for them. */
#include "common/cairo_glue.h"
#include "compositor/compositor_state.h"

fl_status fl_compositor_raster(fl_compositor *compositor, fl_pixels *pixels) {
    const fl_scene *scene = &compositor->shown;
    fl_raster *raster = &compositor->raster;
    fl_view view = {scene->root, scene->viewport.scale, .time = compositor->sampled_at,
                    .turns = compositor->shown_turns.items, .turn_count = compositor->shown_turns.count};
    fl_status status = fl_raster_update(raster, view, scene->viewport, scene->background);
    *pixels = (fl_pixels){
        .data = cairo_image_surface_get_data(raster->surface),
        .width = raster->width,
        .height = raster->height,
        .stride = cairo_image_surface_get_stride(raster->surface),
        .scale = scene->viewport.scale,
        .damage = raster->damage.items,
        .damage_count = raster->damage.count,
    };
    return status;
}

fl_status fl_compositor_write_png(fl_compositor *compositor, fl_writer write, void *data) {
    fl_pixels pixels;
    fl_status status = fl_compositor_raster(compositor, &pixels);
    return status == FL_OK ? fl_write_png(compositor->raster.surface, write, data) : status;
}
