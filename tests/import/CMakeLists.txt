limn_test(text_options limn-import)
