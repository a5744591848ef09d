target_sources(limn-front PRIVATE
  build.c compile.c compiled.c copies.c editor.c glslviewer.c manifest.c set_sampler.c shadertoy.c
  shadertoy_json.c)
