greet: main.o greeting.o
	$(CC) -o $@ $^

main.o greeting.o: greeting.h
