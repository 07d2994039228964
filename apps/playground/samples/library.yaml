openapi: 3.1.0
info: { title: Library, version: 1.0.0 }
security: [{ key: [] }]
components:
  securitySchemes:
    key: { type: apiKey, in: header, name: X-Api-Key }
  parameters:
    book:
      {
        name: id,
        in: path,
        required: true,
        description: The book's number.,
        schema: { type: string },
      }
paths:
  /books:
    get:
      operationId: list_books
      summary: Lists the library's books.
      parameters:
        - { name: subject, in: query, schema: { type: string, enum: [gardens, sea] } }
  /books/{id}:
    parameters: [{ $ref: "#/components/parameters/book" }]
    get:
      operationId: get_book
      summary: Gives one book, or fails with 404.
  /books/{id}/loan:
    parameters: [{ $ref: "#/components/parameters/book" }]
    post:
      operationId: borrow_book
      summary: Borrows a book, or fails with 409 if it is on loan.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [days]
              properties:
                days: { type: integer, minimum: 1, maximum: 28 }
    delete:
      operationId: return_book
      summary: Returns a borrowed book.
