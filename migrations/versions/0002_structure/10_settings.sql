-- Release 0.2 changes the tables in the files of this folder, in the order of their names.
SELECT;
