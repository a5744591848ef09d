// Stands for each chunk that does nothing until its feature is turned on, such as tone mapping.
