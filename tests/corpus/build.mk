# make corpus CORPUS=folder: loads files that other people wrote. They are not in the project.
CORPUS_STEPS := corpus-weapons corpus-values corpus-moves

$(eval $(call program,tests/corpus/weapons,tests/corpus/weapons.c tests/corpus/weapon_types.c))
$(eval $(call program,tests/corpus/load,tests/corpus/load.c $(wildcard tests/corpus/*_types.c)))

# Programs open the files by name alone, so they run in the corpus folder.
IN_CORPUS = cd $(CORPUS) && $(RUN)

.PHONY: corpus corpus-folder corpus-on-board $(CORPUS_STEPS)
corpus: $(CORPUS_STEPS)
	$(MAKE) TARGET=cortex-m3 corpus-weapons

corpus-folder:
	test -d "$(CORPUS)" || { echo "Say where the files are: make corpus CORPUS=folder"; exit 2; }

corpus-weapons: $(BUILD)/tests/corpus/weapons$(EXE) | corpus-folder
	$(IN_CORPUS) $(abspath $<) </dev/null

corpus-values: $(BUILD)/tests/corpus/load $(BUILD)/sample-tool | corpus-folder
	python3 tests/corpus/check.py $^ $(CORPUS)

$(eval $(call program,tests/corpus/moves,tests/corpus/moves.c))
corpus-moves: $(BUILD)/tests/corpus/moves | corpus-folder
	python3 tests/corpus/check_moves.py $< $(CORPUS)/veekun_moves.csv
