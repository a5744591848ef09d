target_sources(limn-front PRIVATE
  context.c device.c link.c pieces.c textures.c uniforms.c)
if(LIMN_SANITIZE MATCHES address)
  set_source_files_properties(context.c TARGET_DIRECTORY limn-front
    PROPERTIES COMPILE_DEFINITIONS LM_ADDRESS_SANITIZER)
endif()
