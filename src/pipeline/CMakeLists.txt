target_sources(limn-core PRIVATE pipeline.c run.c)
