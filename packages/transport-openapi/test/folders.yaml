openapi: 3.0.3
info: { title: Folders, version: 1.0.0 }
paths:
  /folders/{id}:
    put:
      operationId: save
      summary: Saves a folder and all that is in it.
      parameters:
        - { name: id, in: path, required: true, schema: { type: string } }
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: "#/components/schemas/Folder" }
components:
  securitySchemes:
    key: { type: apiKey, in: header, name: X-Key }
  schemas:
    Folder:
      type: object
      required: [name]
      properties:
        name: { type: string, example: Résumés }
        children: { type: array, items: { $ref: "#/components/schemas/Folder" } }
