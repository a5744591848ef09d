target_sources(limn-import PRIVATE
  exif.c exr_reader.c exr_writer.c jpeg_reader.c jpeg_writer.c load.c pfm_reader.c save.c spool.c)
